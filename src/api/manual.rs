//! The manual's page on the API, as HTML, for the playground to link to.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

const HEAD: &str = r#"<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>knight-service API</title>
<link rel="icon" href="../playground/icon.svg"><link rel="stylesheet" href="../playground/base.css">
<article><a href="../">Playground</a>"#;

pub static API_PAGE: LazyLock<String> = LazyLock::new(|| {
    let mut events: Vec<_> =
        Parser::new_ext(include_str!("../../docs/api.md"), Options::ENABLE_TABLES).collect();
    for index in 1..events.len() {
        if let [Event::Start(Tag::Heading { id, .. }), Event::Text(title)] =
            &mut events[index - 1..=index]
        {
            *id = Some(title.to_lowercase().replace(' ', "-").into());
        }
    }
    // The manual's other pages are not served, so links to them become plain text.
    let mut is_dropped = false;
    events.retain(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => {
            is_dropped = dest_url.contains(".md");
            !is_dropped
        }
        Event::End(TagEnd::Link) => !is_dropped,
        _ => true,
    });
    let mut page = HEAD.to_owned();
    html::push_html(&mut page, events.into_iter());
    page + "</article></html>"
});
