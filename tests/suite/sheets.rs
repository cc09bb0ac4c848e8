//! Frames, and pixels in other layouts.

use bitvec::vec::BitVec;
use hitmask::{Error, Grid, Mask, Pixels, Rect, Solid};
use hitmask_tests::{Picture, on_every_backend};

#[test]
fn frames_are_their_own_cells() {
    let frames = |text: &str| Picture::parse(text).mask().frames(Grid::new([2, 1])).unwrap();
    assert_eq!(frames("#..#").iter().map(|frame| frame.get([1, 0])).collect::<Vec<_>>(), [false, true]);
    assert_eq!(frames(".##."), [".#", "#."].map(|tile| Picture::parse(tile).mask()));
    on_every_backend(40, |rng| {
        let sheet = Picture::random(200, rng);
        let [cell, margin, spacing] = [1..70, 0..4, 0..3].map(|range| [rng.i32(range.clone()), rng.i32(range)]);
        let starts =
            |axis: usize, side: i32| (margin[axis]..=side - cell[axis]).step_by((cell[axis] + spacing[axis]) as usize);
        let corners = starts(1, sheet.height).flat_map(|top| starts(0, sheet.width).map(move |left| [left, top]));
        let right: Vec<Picture> = corners
            .map(|[left, top]| Picture::from_fn(cell[0], cell[1], |[x, y]| sheet.get([left + x, top + y])))
            .collect();
        let [size, margin, spacing] = [cell, margin, spacing].map(|pair| pair.map(i32::unsigned_abs));
        match sheet.mask().frames(Grid::new(size).with_margin(margin).with_spacing(spacing)) {
            Ok(frames) => {
                assert_eq!(frames, right.iter().map(Picture::mask).collect::<Vec<_>>());
                assert_eq!(
                    Mask::union(&frames).unwrap(),
                    Picture::from_fn(cell[0], cell[1], |pixel| right.iter().any(|frame| frame.get(pixel))).mask()
                );
            }
            Err(error) => assert!(right.is_empty(), "{error}"),
        }
    });
}

#[test]
fn cells_outside_the_image_are_refused_with_both_sizes() {
    let (sheet, bytes) = (Mask::new(30, 20).unwrap(), [0; 600]);
    for position in [[15, 0], [0, 4], [-1, 0], [i32::MAX, i32::MIN]] {
        let rect = Rect::new(position, [16, 17]);
        for result in
            [sheet.cropped(rect), Mask::from_pixels(Pixels::alpha(30, 20, &bytes).with_rect(rect), Solid::Visible)]
        {
            let message = result.unwrap_err().to_string();
            assert!(message.contains("16x17") && message.contains("30x20"), "{message}");
        }
    }
    let vast = Grid::new([u32::MAX; 2]).with_spacing([u32::MAX; 2]);
    assert!(matches!(
        (sheet.frames(vast), sheet.cropped(vast.cell([u32::MAX; 2]))),
        (Err(Error::OutsideImage { .. }), Err(Error::OutsideImage { .. }))
    ));
    assert!(matches!(sheet.frames(Grid::new([0, 4])), Err(Error::BadGrid { .. })));
    assert!(matches!(Mask::new(2000, 2000).unwrap().frames(Grid::new([1, 1])), Err(Error::BadGrid { .. })));
}

#[test]
fn every_layout_gives_the_same_mask() {
    on_every_backend(40, |rng| {
        let (picture, padding) = (Picture::random(140, rng), rng.usize(..7));
        let (width, height) = (picture.width as u32, picture.height as u32);
        let [left, top] = [rng.u32(0..=width), rng.u32(0..=height)];
        let rect = Rect::new([left as i32, top as i32], [rng.u32(0..=width - left), rng.u32(0..=height - top)]);
        let right = Picture::from_fn(rect.size[0] as i32, rect.size[1] as i32, |[x, y]| {
            picture.get([x + left as i32, y + top as i32])
        })
        .mask();
        let buffer = |solid: &[u8], clear: &[u8]| -> Vec<u8> {
            let row = |y| {
                (0..picture.width)
                    .flat_map(|x| if picture.get([x, y]) { solid } else { clear })
                    .copied()
                    .chain([255].repeat(padding))
                    .collect::<Vec<_>>()
            };
            (0..picture.height).flat_map(row).collect()
        };
        let (rgba, bgra, alpha) =
            (buffer(&[3, 2, 1, 9], &[1, 2, 3, 9]), buffer(&[1, 2, 3, 9], &[3, 2, 1, 9]), buffer(&[1], &[0]));
        let xrgb: Vec<u32> = alpha.iter().map(|&alpha| if alpha == 0 { 0x7701_0203 } else { 0x0003_0201 }).collect();
        let layouts = [
            (Pixels::rgba(width, height, &rgba), 4),
            (Pixels::bgra(width, height, &bgra), 4),
            (Pixels::alpha(width, height, &alpha), 1),
            (Pixels::xrgb(width, height, &xrgb), 1),
        ];
        for (pixels, each) in layouts {
            let pixels = pixels.with_stride(width as usize * each + padding).with_rect(rect);
            assert_eq!(Mask::from_pixels(pixels, Solid::NotColor([1, 2, 3])).unwrap(), right);
        }
    });
}

#[test]
fn masks_go_out_and_come_back() {
    on_every_backend(30, |rng| {
        let picture = Picture::random(140, rng);
        let mask = picture.mask();
        let rows: Vec<BitVec> =
            (0..picture.height).map(|y| (0..picture.width).map(|x| picture.get([x, y])).collect()).collect();
        assert!(
            mask.bit_rows().eq(rows.iter().cloned())
                && (rows.is_empty() || Mask::from_bit_rows(&rows).unwrap() == mask)
        );
        let rgba = mask.to_rgba([1, 2, 3, 255], [9, 9, 9, 255]);
        assert_eq!(Mask::from_rgba(mask.width(), mask.height(), &rgba, Solid::NotColor([9, 9, 9])).unwrap(), mask);
    });
}

#[test]
fn bad_layouts_are_refused() {
    let with_stride = |stride| Mask::from_pixels(Pixels::alpha(4, 3, &[1; 14]).with_stride(stride), Solid::Visible);
    assert_eq!(with_stride(5).unwrap().count(), 12);
    assert!(matches!(with_stride(3), Err(Error::StrideTooShort { .. })));
    assert!(matches!(
        (with_stride(6), with_stride(usize::MAX)),
        (Err(Error::BufferLength { .. }), Err(Error::BufferLength { .. }))
    ));
    let ragged: [BitVec; 2] = [BitVec::repeat(true, 3), BitVec::repeat(true, 4)];
    assert!(matches!(Mask::from_bit_rows(&ragged), Err(Error::RaggedRows { row: 1, .. })));
}

#[test]
fn a_frame_packed_on_its_side_turns_back() {
    let (packed, frame) = (Picture::parse("## .# .#").mask(), Picture::parse("### #..").mask());
    assert_eq!(packed.rotated_ccw(), frame);
    assert_eq!(frame.rotated_cw(), packed);
}

#[test]
fn turning_and_padding_move_each_pixel() {
    on_every_backend(60, |rng| {
        let picture = Picture::random(200, rng);
        let (mask, Picture { width, height, .. }) = (picture.mask(), &picture);
        let turned = |from: &dyn Fn(i32, i32) -> [i32; 2]| {
            Picture::from_fn(*height, *width, |[x, y]| picture.get(from(x, y))).mask()
        };
        assert_eq!(mask.transposed(), turned(&|x, y| [y, x]));
        assert_eq!(mask.rotated_cw(), turned(&|x, y| [y, height - 1 - x]));
        assert_eq!(mask.rotated_ccw(), turned(&|x, y| [width - 1 - y, x]));

        let [left, top, right, bottom] = [(); 4].map(|()| rng.i32(0..140) * rng.i32(0..2));
        let size = [left + width + right, top + height + bottom];
        let padded = mask.padded(size.map(i32::unsigned_abs), [left, top].map(i32::unsigned_abs)).unwrap();
        let expected = Picture::from_fn(size[0], size[1], |[x, y]| picture.get([x - left, y - top])).mask();
        assert_eq!((padded.solid_bounds(), &padded), (expected.solid_bounds(), &expected));
    });
    for [width, height] in [[0, 0], [0, 70], [70, 0]] {
        assert_eq!(Mask::new(width, height).unwrap().rotated_cw(), Mask::new(height, width).unwrap());
    }
}

#[test]
fn padding_never_cuts_a_frame() {
    let frame = Picture::full(3, 2).mask();
    for (size, offset) in [([2, 2], [0, 0]), ([4, 4], [2, 0]), ([4, 4], [0, 3]), ([4, 4], [u32::MAX; 2])] {
        assert!(matches!(frame.padded(size, offset), Err(Error::OutsideImage { .. })));
    }
    assert!(matches!(frame.padded([u32::MAX; 2], [0, 0]), Err(Error::TooLarge { .. })));
}
