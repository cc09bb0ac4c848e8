//! Getters, and the standard traits.

use std::hash::{BuildHasher, RandomState};

use hitmask::{
    Arena, Capsule, Circle, Collider, ErrorKind, Grid, HitMap, Mask, PairFinder, Pixels, Polygon, Pose, Rect, Solid,
    TileMap,
};
use hitmask_tests::{Picture, on_every_backend};

#[test]
fn getters_give_what_constructors_took() {
    let grid = Grid::new([1, 2]).with_margin([3, 4]).with_spacing([5, 6]);
    assert_eq!([grid.cell_size(), grid.margin(), grid.spacing()], [[1, 2], [3, 4], [5, 6]]);
    let (pixels, part) = (Pixels::alpha(2, 3, &[0; 12]), Rect::new([1, 1], [1, 2]));
    assert_eq!((pixels.width(), pixels.height(), pixels.stride()), (2, 3, None));
    assert_eq!([pixels.rect(), pixels.with_rect(part).rect()], [Rect::new([0, 0], [2, 3]), part]);
    assert_eq!(pixels.with_stride(4).stride(), Some(4));
}

#[test]
fn equality_and_hashes_ignore_edit_history() {
    let (state, probe) = (RandomState::new(), Picture::parse("#. .#").mask());
    on_every_backend(20, |rng| {
        let picture = Picture::random(90, rng);
        let (fresh, mut dug) = (picture.mask(), Picture::full(picture.width, picture.height).mask());
        let mut inverse = fresh.clone();
        inverse.invert();
        dug.erase(inverse.at([0, 0]));
        assert_eq!((&dug, state.hash_one(&dug)), (&fresh, state.hash_one(&fresh)));
        assert_eq!(fresh == inverse, state.hash_one(&fresh) == state.hash_one(&inverse));
        assert_eq!(HitMap::new(&dug, &probe), HitMap::new(&fresh, &probe));
        let [a, b] = [&dug, &fresh].map(|mask| mask.posed(Pose::new([3.0, 4.0]).with_rotation(0.4)).bake().unwrap());
        assert_eq!((&a, state.hash_one(&a)), (&b, state.hash_one(&b)));
    });
}

#[test]
fn polygons_are_equal_if_they_stay_equal() {
    let triangle = |x: f32| Polygon::new([[x, 0.0], [x + 4.0, 0.0], [x, 4.0]]).unwrap();
    let mut moved = triangle(0.0);
    moved.place([8.0, 0.0], 0.0);
    assert!(moved.rings().eq(triangle(8.0).rings()) && moved != triangle(8.0) && moved != triangle(0.0));
    moved.place([0.0, 0.0], 0.0);
    assert_eq!(Arena::new([moved]), Arena::new([triangle(0.0)]));
    assert_ne!(Arena::default().with_frame(triangle(0.0)), Arena::default());
    assert_eq!(Arena::default().slide(Circle::default(), [1.0, 2.0]).center, [1.0, 2.0]);
}

#[test]
fn a_finder_clones_without_its_buffers() {
    let (dot, mut finder) = (Picture::full(1, 1).mask(), PairFinder::new());
    let pairs = |finder: &mut PairFinder| finder.within(&[[0, 0], [5, 5], [0, 0]], |&at| dot.at(at)).to_vec();
    assert_eq!(pairs(&mut finder), [[0, 2]]);
    assert_eq!(allocation_counter::measure(|| drop(finder.clone())).count_total, 0);
    assert_eq!(pairs(&mut finder.clone()), [[0, 2]]);
}

#[test]
fn errors_compare() {
    let error = Mask::new(70_000, 1).unwrap_err();
    assert_eq!(Mask::new(70_000, 1), Err(error.clone()));
    assert_ne!(Mask::new(70_001, 1), Err(error));
}

#[test]
fn an_error_tells_a_missing_file_from_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let [missing, damaged] = ["missing", "damaged"].map(|name| folder.path().join(name));
    std::fs::write(&damaged, "neither an image nor a map").unwrap();
    for (path, kind) in
        [(&*missing, ErrorKind::NotFound), (&damaged, ErrorKind::Malformed), (folder.path(), ErrorKind::Io)]
    {
        assert_eq!(Mask::open(path, Solid::Visible).unwrap_err().kind(), kind);
        assert_eq!(TileMap::open_tiled(path, "ground", Solid::Visible).unwrap_err().kind(), kind);
    }
    assert_eq!(Mask::new(70_000, 1).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(TileMap::new(vec![], [70_000, 1], [1, 1]).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(TileMap::new(vec![], [0, 1], [1, 1]).unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_collider_gives_back_its_own_shape() {
    let (rect, circle, capsule) =
        (Rect::new([1, 2], [3, 4]), Circle::new([1.0, 2.0], 3.0), Capsule::new([1.0, 2.0], [3.0, 4.0], 5.0));
    let polygon = Polygon::new([[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]]).unwrap();
    let shapes = |collider: Collider| {
        let moved = collider.with_pose(Pose::new([9.0, 9.0]).with_rotation(1.0));
        (moved.rect(), moved.circle(), moved.capsule(), moved.polygon().map(|polygon| Polygon::clone(polygon)))
    };
    assert_eq!(shapes(Collider::new(rect)), (Some(rect), None, None, None));
    assert_eq!(shapes(Collider::new(circle)), (None, Some(circle), None, None));
    assert_eq!(shapes(Collider::new(capsule)), (None, None, Some(capsule), None));
    assert_eq!(shapes(Collider::new(polygon.clone())), (None, None, None, Some(polygon)));
    assert_eq!(shapes(Collider::empty()), (None, None, None, None));
    assert_eq!(Collider::empty().shape().bounds(), None);
}
