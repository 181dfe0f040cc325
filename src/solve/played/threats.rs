//! Where a piece is safe on a chessboard. A set of squares is the bits of a tile.

use cozy_chess::{BitBoard, Color};

use crate::board::{Occupant, Placement, Square, Tile, set_bits};

/// What the other side can do to the piece that travels, and to its king.
#[derive(Clone, Debug)]
pub struct Threats {
    /// By a square's bit. An enemy's attacks on the empty board.
    attacks: [u64; 64],
    enemies: u64,
    /// The enemies whose attacks can be blocked.
    sliders: u64,
    kings: u64,
    occupied: u64,
}

impl Threats {
    /// The placement has only the six chess pieces. The pieces on `lifted` are off the board.
    pub fn new(placement: &Placement, is_for_white: bool, lifted: [Square; 2]) -> Self {
        let mut threats = Self { attacks: [0; 64], enemies: 0, sliders: 0, kings: 0, occupied: 0 };
        for piece in placement.pieces().filter(|piece| !lifted.contains(&piece.square)) {
            let bit = Tile::bit(piece.square);
            threats.occupied |= bit;
            if piece.is_white() != is_for_white {
                threats.enemies |= bit;
                threats.attacks[bit.trailing_zeros() as usize] = attacks_on_empty_board(piece).0;
                if "qrb".contains(piece.kind()) {
                    threats.sliders |= bit;
                }
            } else if piece.kind() == 'k' {
                threats.kings |= bit;
            }
        }
        threats
    }

    /// The squares on which neither the piece nor its king is attacked, if it lands there.
    /// The enemies on `harmless` attack nothing, and those on `gone` block nothing.
    pub fn safe_squares(&self, harmless: u64, gone: u64) -> u64 {
        let mut safe = u64::MAX;
        for enemy in set_bits(self.enemies & !harmless) {
            let attacks = self.attacks_of(enemy, gone);
            safe &= !attacks & self.squares_that_shield(enemy, attacks);
        }
        safe
    }

    /// In the position as it was sent, the squares on which the piece leaves its king safe.
    pub fn squares_safe_for_king(&self) -> u64 {
        let shields = |enemy| self.squares_that_shield(enemy, self.attacks_of(enemy, 0));
        set_bits(self.enemies).map(shields).fold(u64::MAX, |all, squares| all & squares)
    }

    /// In the position as it was sent, the enemies that attack `square`.
    pub fn attackers_of(&self, square: Square) -> impl Iterator<Item = Square> {
        let attacks = move |&enemy: &u8| self.attacks_of(enemy, 0) & Tile::bit(square) != 0;
        set_bits(self.enemies).filter(attacks).map(Tile::square_in_first)
    }

    /// A king that is attacked with the piece on `square`, and the enemy that attacks it.
    pub fn check_with_piece_on(&self, square: Option<Square>) -> Option<[Square; 2]> {
        let piece = square.map_or(0, Tile::bit);
        set_bits(self.enemies & !piece).find_map(|enemy| {
            let mut kings = set_bits(self.attacks_of(enemy, 0) & self.kings);
            let king = kings.find(|&king| between(enemy, king) & piece == 0)?;
            Some([king, enemy].map(Tile::square_in_first))
        })
    }

    fn attacks_of(&self, enemy: u8, gone: u64) -> u64 {
        let attacks = self.attacks[usize::from(enemy)];
        if self.sliders >> enemy & 1 == 0 {
            return attacks;
        }
        let square = cozy_chess::Square::index(enemy.into());
        let blockers = BitBoard(self.occupied & !gone);
        let straight = cozy_chess::get_rook_moves(square, blockers);
        let diagonal = cozy_chess::get_bishop_moves(square, blockers);
        attacks & (straight | diagonal).0
    }

    /// If the enemy attacks a king, the piece must take that enemy or stand between the two.
    fn squares_that_shield(&self, enemy: u8, attacks: u64) -> u64 {
        let mut squares = u64::MAX;
        for king in set_bits(attacks & self.kings) {
            squares &= 1 << enemy | between(enemy, king);
        }
        squares
    }
}

fn between(from: u8, to: u8) -> u64 {
    let [from, to] = [from, to].map(|bit| cozy_chess::Square::index(bit.into()));
    cozy_chess::get_between_rays(from, to).0
}

fn attacks_on_empty_board(piece: Occupant) -> BitBoard {
    let square = cozy_chess::Square::index(Tile::bit(piece.square).trailing_zeros() as usize);
    match piece.kind() {
        'k' => cozy_chess::get_king_moves(square),
        'q' => cozy_chess::get_rook_rays(square) | cozy_chess::get_bishop_rays(square),
        'r' => cozy_chess::get_rook_rays(square),
        'b' => cozy_chess::get_bishop_rays(square),
        'n' => cozy_chess::get_knight_moves(square),
        _ if piece.is_white() => cozy_chess::get_pawn_attacks(square, Color::White),
        _ => cozy_chess::get_pawn_attacks(square, Color::Black),
    }
}
