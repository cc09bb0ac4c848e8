//! Building masks from memory.

use hitmask::{Backend, Error, Mask, Solid};
use hitmask_tests::{Picture, on_every_backend};

#[test]
fn packing_follows_each_rule() {
    on_every_backend(150, |rng| {
        let (width, height, threshold) = (rng.i32(0..200), rng.i32(0..20), rng.u8(..));
        let choices = [0, 1, 127, 128, 255, threshold, threshold.wrapping_add(1)];
        let key = [(); 3].map(|()| choices[rng.usize(3..5)]);
        let pixels: Vec<[u8; 4]> =
            (0..width * height).map(|_| [3..5, 3..5, 3..5, 0..7].map(|range| choices[rng.usize(range)])).collect();
        for solid in [Solid::Visible, Solid::AlphaAbove(threshold), Solid::NotColor(key)] {
            let right = Picture::from_fn(width, height, |[x, y]| {
                let [color @ .., alpha] = pixels[(y * width + x) as usize];
                match solid {
                    Solid::AlphaAbove(threshold) => alpha > threshold,
                    Solid::NotColor(key) => alpha != 0 && color != key,
                    _ => alpha != 0,
                }
            });
            let mask = Mask::from_rgba(width as u32, height as u32, pixels.as_flattened(), solid).unwrap();
            assert_eq!(Picture::of(&mask), right, "{solid:?}");
            assert_eq!(mask.count(), right.solid().count() as u64);
            assert_eq!(mask, right.mask());
        }
    });
}

#[test]
fn the_threshold_is_strict() {
    let rgba = [0, 1, 127, 128].map(|alpha| [9, 9, 9, alpha]);
    for (solid, right) in [(Solid::Visible, ".###"), (Solid::AlphaAbove(127), "...#")] {
        assert_eq!(Mask::from_rgba(4, 1, rgba.as_flattened(), solid).unwrap(), Picture::parse(right).mask());
    }
}

#[test]
fn pixels_outside_are_clear() {
    let mask = Picture::full(64, 2).mask();
    for pixel in [[-1, 0], [64, 0], [0, -1], [0, 2], [i32::MIN, i32::MIN], [i32::MAX, i32::MAX]] {
        assert!(!mask.get(pixel), "{pixel:?}");
    }
}

#[test]
fn a_buffer_of_the_wrong_length_is_refused_with_both_lengths() {
    for length in [0, 256, 1023, 1025] {
        let message = Mask::from_rgba(16, 16, &vec![255; length], Solid::Visible).unwrap_err().to_string();
        assert!(message.contains("1024") && message.ends_with(&format!(" {length}")), "{message}");
    }
}

#[test]
fn oversize_is_refused_before_it_is_allocated() {
    for (width, height) in [(65_537, 1), (0, 65_537), (32_769, 32_768), (u32::MAX, u32::MAX)] {
        let used = allocation_counter::measure(|| {
            assert!(matches!(Mask::new(width, height), Err(Error::TooLarge { .. })));
            assert!(matches!(Mask::from_fn(width, height, |_| true), Err(Error::TooLarge { .. })));
            assert!(matches!(Mask::from_rgba(width, height, &[], Solid::Visible), Err(Error::TooLarge { .. })));
        });
        assert_eq!(used.bytes_total, 0);
    }
    assert_eq!(Mask::new(65_536, 16_384).unwrap().width(), 65_536);
}

#[test]
fn a_mask_takes_about_a_bit_a_pixel() {
    let used = allocation_counter::measure(|| drop(Mask::new(1024, 1024)));
    assert!(used.bytes_max < 1024 * 1024 / 8 * 105 / 100, "{used:?}");
}

#[test]
fn every_public_type_is_send_and_sync() {
    use hitmask::*;
    fn shareable<T: Send + Sync>() {}
    shareable::<(Mask, Pixels, Grid, Region, Rect, Solid, Error, Backend, Placed, Pose, Posed, Baked)>();
    shareable::<(Hits, HitMap, PairFinder, Edge, Circle, Polygon, Arena, Slide, Contact, Strike)>();
    shareable::<(Impact, RayHit, Push, Walker, Surfaces)>();
    let mask = Picture::full(2, 2).mask();
    assert!(std::thread::scope(|scope| scope.spawn(|| mask.at((0, 0)).overlaps(mask.at((1, 1)))).join().unwrap()));
}

#[test]
fn back_ends_can_be_pinned_only_if_the_cpu_has_them() {
    let available: Vec<Backend> = Backend::available().collect();
    assert_eq!(available[..2], [Backend::Scalar, Backend::Portable]);
    for backend in [Backend::Avx2, Backend::Avx512].into_iter().filter(|backend| !available.contains(backend)) {
        assert!(backend.pin().unwrap_err().to_string().contains(&backend.to_string()));
    }
    let mut seen = Vec::new();
    on_every_backend(1, |_| seen.push(Backend::active()));
    assert_eq!(seen, available);
}
