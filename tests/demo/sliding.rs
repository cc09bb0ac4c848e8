//! The ball and the boat, played from their keys.

use demo::{
    ball::Ball,
    boat::Boat,
    game::Game,
    input::{Button, Input},
};
use fastrand::Rng;
use glam::{IVec2, Vec2, ivec2, vec2};

use crate::{
    art::{self, field},
    play::{hold, number, picture},
};

const WRONGLY_BLOCKED: [u8; 3] = [255, 150, 0];
/// Allows for the small gap that a slide leaves, and for the rounding in the summary.
const TOLERANCE: f32 = 0.03;

fn ball_game() -> Game {
    Game::new(Box::new(Ball::new().unwrap()))
}

fn boat_game(seed: u64) -> Game {
    Game::new(Box::new(Boat::new(seed).unwrap()))
}

fn position(game: &Game, name: &str) -> Vec2 {
    let summary = game.summary();
    let (x, y) = field(&summary, name).split_once(' ').unwrap();
    vec2(x.parse().unwrap(), y.parse().unwrap())
}

fn random_arrows(rng: &mut Rng) -> Input {
    Input::from_arrows(ivec2(rng.i32(-1..=1), rng.i32(-1..=1)))
}

#[test]
fn the_ball_moves_five_pixels_a_step_and_stops_at_walls() {
    let mut game = ball_game();
    for (button, steps, expected) in [
        (Button::Up, 1, vec2(275.0, 195.0)),
        (Button::Left, 1, vec2(270.0, 195.0)),
        (Button::Up, 19, vec2(270.0, 100.0)),
        (Button::Left, 50, vec2(210.0, 100.0)),
        (Button::Right, 1, vec2(215.0, 100.0)),
        (Button::Down, 90, vec2(215.0, 370.0)),
        (Button::Right, 90, vec2(520.0, 370.0)),
        (Button::Restart, 1, vec2(275.0, 200.0)),
    ] {
        hold(&mut game, &Input::tap(button), steps);
        let ball = position(&game, "ball");
        assert!(ball.abs_diff_eq(expected, TOLERANCE), "{button:?}: {ball}");
    }
}

#[test]
fn the_ball_slides_down_the_slope_of_the_triangle() {
    let mut game = ball_game();
    hold(&mut game, &Input::tap(Button::Right), 35);
    let ball = position(&game, "ball");
    assert!(ball.y > 230.0, "{ball}");
    let gap = (ball.y - ball.x + 200.0) / 2.0_f32.sqrt();
    assert!((gap - 30.0).abs() < TOLERANCE, "{ball}");
}

#[test]
fn the_ball_never_enters_a_shape_or_leaves_the_frame() {
    let square = [(10, 10), (180, 10), (180, 180), (10, 180), (10, 10)];
    let triangle = [(310, 110), (480, 110), (480, 280), (310, 110)];
    let frame = [(0, 0), (550, 0), (550, 400), (0, 400), (0, 0)];
    let mut game = ball_game();
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let input = random_arrows(&mut rng);
        for _ in 0..30 {
            game.step(&input);
            // A step is shorter than the radius, so a ball that keeps clear of every side crosses none.
            let ball = position(&game, "ball");
            for side in square.windows(2).chain(triangle.windows(2)).chain(frame.windows(2)) {
                let [from, to] = [side[0], side[1]].map(|corner| IVec2::from(corner).as_vec2());
                let along = ((ball - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
                assert!(ball.distance(from.lerp(to, along)) > 30.0 - TOLERANCE, "{ball} is in {side:?}");
            }
        }
    }
    assert!(number(&game, "wall steps") > 1000);
}

#[test]
fn the_ball_goes_where_the_edge_lines_would_block_it() {
    let mut game = ball_game();
    assert_eq!(field(&game.summary(), "edge-line test"), "free");
    hold(&mut game, &Input::tap(Button::Up), 22);
    assert_eq!(position(&game, "ball"), vec2(275.0, 90.0));
    assert_eq!(field(&game.summary(), "edge-line test"), "wrongly blocked");
}

#[test]
fn the_edge_view_shades_past_the_corners_only() {
    let mut game = ball_game();
    assert_eq!(art::count(&picture(&game), WRONGLY_BLOCKED), 0);
    game.step(&Input::tap(Button::ShowModel));
    let picture = picture(&game);
    let is_shaded = |(x, y): (u32, u32)| picture.get_pixel(125 + x, 76 + y).0 == WRONGLY_BLOCKED;
    assert_eq!([(260, 88), (502, 330), (207, 207)].map(is_shaded), [true; 3]);
    assert_eq!([(300, 105), (400, 90), (230, 80), (100, 300)].map(is_shaded), [false; 4]);
}

#[test]
fn the_boat_never_crosses_the_painted_shore() {
    for seed in 0..3 {
        let mut game = boat_game(seed);
        let harbour = picture(&game);
        let mut rng = Rng::with_seed(seed);
        let track: Vec<Vec2> = (0..6000)
            .map(|step| {
                // The autopilot takes the boat around the harbour, and wild steering runs it ashore.
                if step % 300 < 150 {
                    game.step_on_autopilot();
                } else {
                    game.step(&Input::from_arrows(ivec2(rng.i32(-1..=1), -1)));
                }
                position(&game, "boat")
            })
            .collect();
        // In the picture, the boat at its berth and the first buoy hide the blue water.
        let is_hidden = |spot: Vec2| [vec2(322.0, 125.0), vec2(315.0, 300.0)].iter().any(|at| at.distance(spot) < 18.0);
        let hull = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|direction| direction * 12.0);
        for spot in track.iter().flat_map(|&boat| hull.map(|offset| boat + offset)).filter(|&spot| !is_hidden(spot)) {
            let [red, _, blue] = harbour.get_pixel(spot.x as u32, spot.y as u32).0;
            assert!(blue > red && blue > 150, "seed {seed}: aground at {spot}");
        }
        assert!(number(&game, "shore steps") > 100, "seed {seed}");
    }
}

#[test]
fn the_boat_slides_along_the_shore() {
    let mut game = boat_game(1);
    // A slight turn at the berth points it at the side of a pier.
    hold(&mut game, &Input::tap(Button::Right), 20);
    let mut slid = 0.0;
    for _ in 0..60 {
        let (before, shore_steps) = (position(&game, "boat"), number(&game, "shore steps"));
        game.step(&Input::tap(Button::Up));
        if number(&game, "shore steps") > shore_steps {
            slid += before.distance(position(&game, "boat"));
        }
    }
    assert!(slid > 15.0, "{slid}");
}

#[test]
fn the_autopilot_sails_a_lap_through_the_lagoon() {
    for seed in 0..8 {
        let mut game = boat_game(seed);
        let mut was_in_lagoon = false;
        for _ in 0..1500 {
            game.step_on_autopilot();
            was_in_lagoon |= position(&game, "boat").distance(vec2(630.0, 400.0)) < 30.0;
        }
        assert!(was_in_lagoon && number(&game, "buoys") >= 11, "seed {seed}: {}", game.summary());
    }
}

#[test]
fn the_boat_shows_its_outlines_and_restarts() {
    let mut game = boat_game(1);
    game.step(&Input::default());
    let at_berth = picture(&game);
    hold(&mut game, &Input::tap(Button::Up), 100);
    assert_eq!(number(&game, "buoys"), 1);
    game.step(&Input::tap(Button::Restart));
    assert!(picture(&game) == at_berth);
    game.step(&Input::tap(Button::ShowModel));
    let red = [214, 66, 50];
    assert!(art::count(&picture(&game), red) > art::count(&at_berth, red) + 1000);
}

#[test]
fn tab_goes_round_the_scenes_and_each_waits_where_it_was() {
    let mut game = ball_game();
    game.add_scene(Box::new(Boat::new(1).unwrap()));
    game.step(&Input::tap(Button::Left));
    game.step(&Input::tap(Button::NextScene));
    assert_eq!(position(&game, "boat"), vec2(322.0, 125.0));
    hold(&mut game, &Input::tap(Button::Up), 10);
    game.step(&Input::tap(Button::NextScene));
    assert_eq!(position(&game, "ball"), vec2(270.0, 200.0));
}
