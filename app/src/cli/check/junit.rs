//! The verdicts as JUnit XML, which most CI systems show as a list of tests.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{CheckedLevel, explanation};
use crate::verdict::verdict;
use crate::{describe, terminal};

/// XML 1.0 has no way to write most control characters, nor the last two of the basic plane.
fn legal(text: &str) -> String {
    terminal::escaped(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

pub fn write(findings: &[CheckedLevel], out: impl Write) -> io::Result<()> {
    let count = |wanted| {
        findings.iter().filter(|(_, judged)| verdict(judged) == wanted).count().to_string()
    };
    let (tests, failures, errors) = (findings.len().to_string(), count("fail"), count("error"));
    let totals = [
        ("name", "jamscope check"),
        ("tests", &tests),
        ("failures", &failures),
        ("errors", &errors),
    ];
    let mut xml = Writer::new_with_indent(out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attributes(totals);
        suite
            .write_inner_content(|xml| findings.iter().try_for_each(|finding| case(xml, finding)))
            .map(drop)
    })?;
    xml.into_inner().write_all(b"\n")
}

fn case(xml: &mut Writer<impl Write>, (level, judged): &CheckedLevel) -> io::Result<()> {
    let name = legal(&terminal::escaped_line(&level.name));
    let case = xml
        .create_element("testcase")
        .with_attributes([("classname", "jamscope"), ("name", &name)]);
    let (tag, kind, message, text, picture) = match judged {
        Err(cause) => ("error", "error", cause.clone(), cause.clone(), None),
        Ok(judged) => {
            let Some(fault) = judged.faults.first() else { return case.write_empty().map(drop) };
            (
                "failure",
                fault.kind(),
                describe::sentence(fault),
                explanation(judged).join("\n"),
                judged.report.as_ref(),
            )
        }
    };
    case.write_inner_content(|xml| {
        let message = legal(&terminal::escaped_line(&message));
        let outcome =
            xml.create_element(tag).with_attributes([("type", kind), ("message", &message)]);
        outcome.write_text_content(BytesText::new(&legal(&text)))?;
        // GitLab and Jenkins show a file that is named so beside its test.
        if let Some(path) = picture {
            let attachment = legal(&format!("[[ATTACHMENT|{}]]", path.display()));
            xml.create_element("system-out").write_text_content(BytesText::new(&attachment))?;
        }
        Ok(())
    })
    .map(drop)
}
