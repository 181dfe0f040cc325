//! The manual's pages as HTML, for the playground to link to.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

const HEAD: &str = r#"<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>knight-service manual</title>
<link rel="icon" href="../playground/icon.svg"><link rel="stylesheet" href="../playground/base.css">
<article><nav><a href="../">Playground</a> · <a href="api">The API</a></nav>"#;

macro_rules! pages {
    ($($name:literal),+) => {
        vec![$((concat!("/docs/", $name), render(include_str!(concat!("../../docs/", $name, ".md"))))),+]
    };
}

/// Each page's route and text.
pub static PAGES: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    pages!("api", "boards", "routes", "recipes", "errors", "operations", "solvers", "performance")
});

fn render(markdown: &str) -> String {
    let mut events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    name_headings(&mut events);
    label_cells(&mut events);
    relink(&mut events);
    let mut page = HEAD.to_owned();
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

/// On a phone a table's rows are stacked, and each cell shows the heading of its column.
fn label_cells(events: &mut [Event<'_>]) {
    let (mut headings, mut column) = (Vec::<String>::new(), None);
    for event in events {
        match (&*event, &mut column, headings.last_mut()) {
            (Event::Start(Tag::TableHead), ..) => headings.clear(),
            (Event::Start(Tag::TableRow), ..) => column = Some(0),
            (Event::End(TagEnd::Table), ..) => column = None,
            (Event::Start(Tag::TableCell), None, _) => headings.push(String::new()),
            (Event::Text(text) | Event::Code(text), None, Some(heading)) => heading.push_str(text),
            (Event::Start(Tag::TableCell), Some(at), _) => {
                let heading = headings[*at].replace('&', "&amp;").replace('"', "&quot;");
                *event = Event::InlineHtml(format!(r#"<td data-heading="{heading}">"#).into());
                *at += 1;
            }
            _ => {}
        }
    }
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
