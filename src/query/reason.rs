//! Why a pair is unreachable, from what is known without more search.

use super::setup::Setup;
use crate::board::{Occupant, Square};
use crate::solve::{Pair, Rules};

/// A sentence for people.
pub fn for_unreachable(pair: Pair<'_>, setup: &Setup<'_>, with_names: bool) -> String {
    let [source, destination] = pair.ends();
    let graph = pair.position.graph;
    let write = |square| setup.notation.describe(square, with_names);
    let rules = setup.rules.as_ref();
    let occupant = rules.and_then(|rules| {
        rules.placement.on(destination).filter(|piece| piece.square != rules.home(source))
    });
    let fact = if let Some((rules, piece)) = rules.zip(occupant)
        && let Some(fact) = why_not_taken(rules, piece)
    {
        fact
    } else if occupant.is_none() && !setup.board.is_passable(destination) {
        "is blocked".to_owned()
    } else if !graph.may_reach_on_any_board(source, destination) {
        format!("cannot be reached from {} by such moves on any board", write(source))
    } else if !graph.may_reach(source, destination) {
        format!("cannot be reached from {} by such moves on a board this narrow", write(source))
    } else if let Some(fact) = rules.and_then(|rules| why_unsafe(rules, pair.ends(), write)) {
        fact
    } else {
        return format!("No path leads from {} to {}.", write(source), write(destination));
    };
    format!("The destination, {}, {fact}.", write(destination))
}

fn why_not_taken(rules: &Rules, piece: Occupant) -> Option<String> {
    let letter = piece.letter;
    if rules.safe_for.is_some_and(|traveller| traveller.is_white() == piece.is_white()) {
        Some(format!("holds '{letter}', a piece of the same side"))
    } else if !rules.may_take(piece.square) {
        Some(format!(
            "holds '{letter}', which may not be taken. It must be in `captures`, and not in `blocked`"
        ))
    } else {
        None
    }
}

fn why_unsafe(
    rules: &Rules,
    [source, destination]: [Square; 2],
    write: impl Fn(Square) -> String,
) -> Option<String> {
    let threats = rules.threats_from(source)?;
    let mut enemies: Vec<_> = threats.attackers_of(destination).collect();
    let fact = if enemies.is_empty() {
        let [king, enemy] = threats.check_with_piece_on(Some(destination))?;
        enemies.push(enemy);
        format!("leaves the king on {} attacked", write(king))
    } else if rules.may_take(destination) {
        "is defended".to_owned()
    } else {
        "is attacked".to_owned()
    };
    let squares = enemies.iter().map(|&enemy| write(enemy)).collect::<Vec<_>>().join(" and ");
    if enemies.iter().all(|&enemy| rules.may_take(enemy)) {
        return Some(format!(
            "{fact} from {squares}, and no order of captures makes it safe to get there"
        ));
    }
    Some(format!("{fact} from {squares}"))
}
