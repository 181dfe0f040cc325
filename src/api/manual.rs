//! The manual's pages as HTML, for the playground to link to.

use std::sync::LazyLock;

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd, html};

const HEAD: &str = r#"<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="../playground/icon.svg"><link rel="stylesheet" href="../playground/base.css">"#;
/// With that fragment, the playground opens the tab's last board.
const NAVIGATION: &str =
    r#"<nav><a href="../#resume">Playground</a> · <a href="api">The API</a></nav>"#;

macro_rules! pages {
    ($($name:literal),+) => {
        vec![$((concat!("/docs/", $name), render(include_str!(concat!("../../docs/", $name, ".md"))))),+]
    };
}

/// Each page's route and text.
pub static PAGES: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    pages!(
        "api",
        "boards",
        "routes",
        "recipes",
        "errors",
        "ask",
        "operations",
        "solvers",
        "performance",
        "changelog"
    )
});

fn render(markdown: &str) -> String {
    let mut events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    name_headings(&mut events);
    label_cells(&mut events);
    relink(&mut events);
    let title = escaped(markdown.lines().next().unwrap_or_default().trim_start_matches("# "));
    let mut page = format!("{HEAD}<title>{title} · knight-service</title><article>{NAVIGATION}");
    html::push_html(&mut page, events.into_iter());
    page + "</article></html>"
}

fn name_headings(events: &mut [Event<'_>]) {
    for index in 1..events.len() {
        if let [Event::Start(Tag::Heading { id, .. }), Event::Text(title)] =
            &mut events[index - 1..=index]
        {
            *id = Some(title.to_lowercase().replace(' ', "-").into());
        }
    }
}

/// On a phone a table's rows are stacked, and each cell shows the heading of its column. Alignment
/// is a class, since the content policy forbids inline styles.
fn label_cells(events: &mut [Event<'_>]) {
    let mut alignments = Vec::new();
    let mut headings: Vec<String> = Vec::new();
    let mut is_in_head = false;
    let mut column = 0;
    for event in events {
        match &*event {
            Event::Start(Tag::Table(columns)) => alignments.clone_from(columns),
            Event::Start(Tag::TableHead) => {
                is_in_head = true;
                headings.clear();
            }
            Event::End(TagEnd::TableHead) => {
                is_in_head = false;
                column = 0;
            }
            Event::Text(text) | Event::Code(text) if is_in_head => {
                headings[column - 1].push_str(text);
            }
            Event::End(TagEnd::TableRow) => column = 0,
            Event::Start(Tag::TableCell) => {
                let class =
                    if alignments[column] == Alignment::Right { r#" class="right""# } else { "" };
                let tag = if is_in_head {
                    headings.push(String::new());
                    format!("<th{class}>")
                } else {
                    format!(r#"<td{class} data-heading="{}">"#, escaped(&headings[column]))
                };
                *event = Event::InlineHtml(tag.into());
                column += 1;
            }
            _ => {}
        }
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;")
}

/// Pages are served without `.md`. The source and the deployment files are not served, so their names stay as plain text.
fn relink(events: &mut Vec<Event<'_>>) {
    let mut is_dropped = false;
    events.retain_mut(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => {
            *dest_url = dest_url.replace(".md", "").into();
            is_dropped = dest_url.starts_with("../") && !dest_url.ends_with("openapi.yaml");
            !is_dropped
        }
        Event::End(TagEnd::Link) => !is_dropped,
        _ => true,
    });
}
