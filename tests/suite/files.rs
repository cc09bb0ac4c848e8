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
        ("half.png", &png[..png.len() / 2], "end of file"),
        ("corrupt.png", &corrupt, "decoding Png"),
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

fn decoders_reason(file: &[u8]) -> String {
    let error = image::load_from_memory(file).unwrap_err();
    std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string).replace('\n', "")
}

#[test]
fn an_unsupported_file_gets_the_decoders_reason_and_is_not_called_corrupt() {
    let jpeg = sprite_file(ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    let patched = |at: usize, byte| [&jpeg[..frame + at], &[byte], &jpeg[frame + at + 1..]].concat();
    let sampled_3x1 = patched(11, 0x31);
    let wide = encode(RgbaImage::new(65_536, 1), ImageFormat::Bmp);
    let arithmetic = ("Arithmetic".into(), patched(1, 0xC9));
    for (reason, file) in [arithmetic, (decoders_reason(&sampled_3x1), sampled_3x1), (decoders_reason(&wide), wide)] {
        let message = Mask::from_encoded(&file, Solid::Visible).unwrap_err().to_string();
        assert!(message.contains(&reason), "{message}");
        assert!(!message.contains("corrupt") && !message.contains("cut short"), "{message}");
    }
}

/// A JPEG of the sprite, whose header says that it is `side` pixels square.
fn jpeg_that_claims(side: u16) -> Vec<u8> {
    let mut bytes = sprite_file(ImageFormat::Jpeg);
    let frame = bytes.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    bytes[frame + 5..frame + 9].copy_from_slice(&[side.to_be_bytes(); 2].concat());
    bytes
}

#[test]
fn a_jpeg_with_harmless_flaws_opens_as_image_opens_it() {
    let colour = sprite_file(ImageFormat::Jpeg);
    let grey = encode(image::load_from_memory(&colour).unwrap().into_luma8(), ImageFormat::Jpeg);
    for whole in [colour, grey] {
        let pixels = image::load_from_memory(&whole).unwrap().into_rgba8();
        let [red, green, blue, _] = pixels[(9, 9)].0;
        let solid = Solid::NotColor([red, green, blue]);
        let right = Mask::from_rgba(70, 41, &pixels, solid).unwrap();
        // Before each header segment, before the end marker, and after it.
        let is_marker = |&at: &usize| whole[at] == 0xFF && whole[at + 1] != 0;
        let places = (3..whole.len() - 1).filter(is_marker).chain([whole.len()]);
        let padded =
            places.flat_map(|at| [1, 4, 99].map(|count| [&whole[..at], &vec![0; count], &whole[at..]].concat()));
        for (index, file) in padded.chain([whole[..whole.len() - 2].to_vec()]).enumerate() {
            assert_eq!(image::load_from_memory(&file).unwrap().into_rgba8(), pixels);
            assert_eq!(
                Mask::from_encoded(&file, solid).map_err(|error| error.to_string()),
                Ok(right.clone()),
                "{index}"
            );
        }
    }
}

#[test]
fn a_jpeg_that_lacks_pixels_is_refused_at_a_cost_that_follows_its_length() {
    let whole = sprite_file(ImageFormat::Jpeg);
    let cut =
        (3..whole.len() - 3).flat_map(|length| [whole[..length].to_vec(), [&whole[..length], &[0xFF, 0xD9]].concat()]);
    for file in cut.chain([0, 100, 500, 4000, 16_000].map(jpeg_that_claims)) {
        let used = allocation_counter::measure(|| {
            let message = Mask::from_encoded(&file, Solid::Visible).unwrap_err().to_string();
            assert!(message.contains("cut short") || message.contains("cannot be decoded"), "{message}");
        });
        assert!(used.bytes_max < 1 << 21, "{used:?}");
    }
}

#[test]
fn a_size_past_the_limit_is_refused_with_the_limit_or_the_decoders_reason() {
    let patched = |format, at: usize, size: &[u8]| {
        let mut bytes = sprite_file(format);
        bytes[at..at + size.len()].copy_from_slice(size);
        bytes
    };
    let mut files = vec![
        ([65_535; 2], jpeg_that_claims(65_535)),
        ([65_535; 2], patched(ImageFormat::Gif, 6, &[0xFF; 4])),
        ([65_535; 2], patched(ImageFormat::Tga, 12, &[0xFF; 4])),
        ([1 << 24; 2], [b"RIFF\x16\0\0\0WEBPVP8X\x0A\0\0\0\0\0\0\0".as_slice(), &[0xFF; 6]].concat()),
    ];
    let most = i32::MAX as u32;
    for size @ [width, height] in [[65_535; 2], [most, 1], [1, most], [most; 2], [70_000, 9]] {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
        let bmp = |height| patched(ImageFormat::Bmp, 18, &[width, height].map(u32::to_le_bytes).concat());
        let qoi = patched(ImageFormat::Qoi, 4, &size.map(u32::to_be_bytes).concat());
        files.extend([png, qoi, bmp(height), bmp(height.wrapping_neg())].map(|file| (size, file)));
    }
    for ([width, height], file) in files {
        let message = Mask::from_encoded(&file, Solid::Visible).unwrap_err().to_string();
        let right = format!("{width}x{height} pixels is too large");
        let names_limit = message.contains(&right) && message.contains("268435456");
        assert!(names_limit || message.contains(&decoders_reason(&file)), "{:?}: {message}", &file[..4]);
    }
    let text = Mask::from_encoded(b"BMX bikes, and other things that are no picture", Solid::Visible);
    assert!(matches!(text, Err(Error::Unreadable { .. })), "{text:?}");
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
