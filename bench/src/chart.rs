//! The ratios as a picture.

use crate::report::{Row, times};

const WIDTH: f64 = 760.0;
const LEFT: f64 = 250.0;
const RIGHT: f64 = WIDTH - 60.0;
const TOP: f64 = 62.0;
const ROW: f64 = 18.0;
const GAP: f64 = 9.0;

/// An SVG with a bar for each comparison with another library, on a logarithmic scale.
pub fn draw(rows: &[Row]) -> String {
    let bars: Vec<_> =
        rows.iter().filter(|row| row.rival).filter_map(|row| Some((row, row.ratio()?))).collect();
    let least = bars.iter().fold(1.0, |least, bar| bar.1.min(least));
    let most = bars.iter().fold(10.0, |most, bar| bar.1.max(most));
    let x = |ratio: f64| LEFT + (RIGHT - LEFT) * libm::log(ratio / least) / libm::log(most / least);

    let mut marks = String::new();
    let mut y = TOP;
    for group in bars.chunk_by(|a, b| a.0.workload == b.0.workload) {
        marks += &text(16.0, y + 11.0, r#"font-weight="bold""#, group[0].0.workload);
        for &(row, ratio) in group {
            let (start, end) = (x(ratio.min(1.0)), x(ratio.max(1.0)));
            let (width, colour) = (end - start, if ratio < 1.0 { "#c8553d" } else { "#2a7f9e" });
            marks += &text(LEFT - 8.0, y + 11.0, r#"text-anchor="end""#, &row.scene);
            marks += &format!(
                r#"<rect x="{start:.1}" y="{y}" width="{width:.1}" height="14" fill="{colour}"/>"#
            );
            marks += &text(end + 5.0, y + 11.0, "", &times(ratio));
            y += ROW;
        }
        y += GAP;
    }

    let mut scale = text(
        16.0,
        24.0,
        r#"font-size="15" font-weight="bold""#,
        "How many times as fast as the fastest peer",
    );
    for ratio in [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 1000.0] {
        if ratio <= most {
            scale += &format!(r##"<path d="M{:.1} {}V{y}" stroke="#ddd"/>"##, x(ratio), TOP - 6.0);
            scale += &text(x(ratio), TOP - 12.0, r#"text-anchor="middle""#, &format!("{ratio}×"));
        }
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="12" fill="#222">
<rect width="{WIDTH}" height="{height}" fill="#fff"/>
{scale}{marks}</svg>
"##,
        height = y + GAP
    )
}

fn text(x: f64, y: f64, style: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x=\"{x:.1}\" y=\"{y}\" {style}>{words}</text>\n")
}
