//! Building masks from image files.

use std::io::Cursor;

use hitmask::{Error, Mask, Solid};
use hitmask_tests::Picture;
use image::{DynamicImage, ImageBuffer, ImageFormat, LumaA, Rgba, RgbaImage};

const WITH_ALPHA: [ImageFormat; 6] =
    [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::WebP, ImageFormat::Qoi];

fn sprite() -> Picture {
    Picture::from_fn(70, 41, |[x, y]| (x * x + 3 * y) % 7 < 3)
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn sprite_file(format: ImageFormat) -> Vec<u8> {
    let sprite = sprite();
    let pixel = |x: u32, y: u32| Rgba([x as u8, 0, 0, 255 * u8::from(sprite.get([x as i32, y as i32]))]);
    encode(RgbaImage::from_fn(70, 41, pixel), format)
}

fn indexed_png(palette: &[u8], transparency: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.set_trns(transparency);
    encoder.write_header().unwrap().write_image_data(&[0, 1]).unwrap();
    bytes
}

#[test]
fn every_format_gives_the_same_mask_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    for format in WITH_ALPHA {
        let bytes = sprite_file(format);
        assert_eq!(Mask::from_encoded(&bytes, Solid::Visible).unwrap(), sprite().mask(), "{format:?}");
        for name in ["no extension", "WRONG.JPG", "wrong.tga"] {
            let path = folder.path().join(name);
            std::fs::write(&path, &bytes).unwrap();
            assert_eq!(Mask::open(&path, Solid::Visible).unwrap(), sprite().mask(), "{format:?} as {name}");
        }
    }
    assert_eq!(Mask::from_encoded(&sprite_file(ImageFormat::Jpeg), Solid::Visible).unwrap().count(), 70 * 41);
}

#[test]
fn palette_transparency_goes_by_entry() {
    let right = Picture::parse(".#").mask();
    assert_eq!(Mask::from_encoded(&indexed_png(&[1, 2, 3, 4, 5, 6], &[0]), Solid::Visible).unwrap(), right);
    assert_eq!(Mask::from_encoded(&indexed_png(&[0; 6], &[0, 255]), Solid::Visible).unwrap(), right);
}

#[test]
fn deep_alpha_is_judged_at_its_own_depth() {
    let alphas = [0_u16, 1, 127 * 257, 127 * 257 + 1, 65_535];
    let files = [
        encode(ImageBuffer::from_fn(5, 1, |x, _| Rgba([0, 0, 0, alphas[x as usize]])), ImageFormat::Png),
        encode(ImageBuffer::from_fn(5, 1, |x, _| LumaA([0, alphas[x as usize]])), ImageFormat::Png),
    ];
    for file in files {
        for (solid, right) in [(Solid::Visible, ".####"), (Solid::AlphaAbove(127), "...##")] {
            assert_eq!(Picture::of(&Mask::from_encoded(&file, solid).unwrap()), Picture::parse(right));
        }
    }
}

#[test]
fn a_file_cut_short_is_refused_or_has_lost_no_pixel() {
    for format in WITH_ALPHA.into_iter().chain([ImageFormat::Jpeg]) {
        let bytes = sprite_file(format);
        let whole = Mask::from_encoded(&bytes, Solid::Visible).unwrap();
        for length in (0..bytes.len()).step_by(bytes.len() / 150 + 1) {
            if let Ok(mask) = Mask::from_encoded(&bytes[..length], Solid::Visible) {
                assert!(mask == whole && bytes.len() - length < 32, "{format:?} cut to {length} of {}", bytes.len());
            }
        }
    }
}

#[test]
fn errors_give_the_path_and_the_cause_on_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let png = sprite_file(ImageFormat::Png);
    let mut corrupt = png.clone();
    corrupt[png.len() / 2] ^= 0x55;
    let cases: [(&str, &[u8], &str); 4] = [
        ("empty.png", b"", "not a whole PNG"),
        ("page.png", b"<!doctype html><title>Not found</title>", "not a whole PNG"),
        ("half.png", &png[..png.len() / 2], "cut short"),
        ("corrupt.png", &corrupt, "corrupt"),
    ];
    for (name, bytes, cause) in cases {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let message = Mask::open(folder.path().join(name), Solid::Visible).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(cause) && !message.contains('\n'), "{message}");
    }
    let message = Mask::open(folder.path().join("missing.png"), Solid::Visible).unwrap_err().to_string();
    assert!(message.contains("missing.png") && message.contains("os error 2"), "{message}");
    assert!(matches!(Mask::open(folder.path(), Solid::Visible), Err(Error::File { .. })));
}

#[test]
fn an_oversize_image_is_refused_before_it_is_allocated() {
    for (width, height) in [(16_385, 16_384), (70_000, 1), (60_000, 60_000)] {
        let mut bytes = Vec::new();
        png::Encoder::new(&mut bytes, width, height)
            .write_header()
            .unwrap()
            .write_chunk(png::chunk::IDAT, &[0])
            .unwrap();
        let used = allocation_counter::measure(|| {
            let message = Mask::from_encoded(&bytes, Solid::Visible).unwrap_err().to_string();
            assert!(message.contains(&format!("{width}x{height}")) && message.contains("268435456"), "{message}");
        });
        assert!(used.bytes_max < 1 << 20, "{used:?}");
    }
}
