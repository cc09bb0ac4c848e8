//! The ratios as an SVG bar chart, on a logarithmic scale.

use hitmask::Backend;

const LEFT: f64 = 190.0;
const DECADE: f64 = 220.0;
const COLORS: [&str; 2] = ["#e69f00", "#0072b2"];

pub fn svg(backends: &[Backend], rows: &[(String, Vec<f64>)]) -> String {
    let (height, x_of) = (70 + 30 * rows.len(), |ratio: f64| LEFT + DECADE * ratio.max(1.0).log10());
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}" font-family="sans-serif" font-size="12">"#
        ),
        format!(
            r#"<rect width="720" height="{height}" fill="white"/><text x="10" y="20">Times faster than pygame-ce</text>"#
        ),
    ];
    for ratio in [1.0, 3.0, 10.0, 30.0, 100.0] {
        let (x, bottom) = (x_of(ratio), height - 24);
        parts.push(format!(r#"<path d="M{x:.0} 34V{bottom}" stroke="lightgray"/><text x="{x:.0}" y="{bottom}" dy="16" text-anchor="middle">{ratio}×</text>"#));
    }
    for (bar, (backend, color)) in backends.iter().zip(COLORS).enumerate() {
        parts.push(format!(r#"<text x="{}" y="20" fill="{color}">■ {backend}</text>"#, 400 + 90 * bar));
        for (row, (_, ratios)) in rows.iter().enumerate() {
            let (y, ratio, end) = (40 + 30 * row + 12 * bar, ratios[bar], x_of(ratios[bar]));
            parts.push(format!(r#"<path d="M{LEFT} {y}H{end:.0}v11H{LEFT}" fill="{color}"/><text x="{end:.0}" y="{y}" dx="4" dy="10">{ratio:.1}×</text>"#));
        }
    }
    parts.extend(
        rows.iter().enumerate().map(|(row, (name, _))| format!(r#"<text x="10" y="{}">{name}</text>"#, 56 + 30 * row)),
    );
    parts.join("\n") + "\n</svg>\n"
}
