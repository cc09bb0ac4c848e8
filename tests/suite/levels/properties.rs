//! Properties have types, and are inherited.

use hitmask::Property;

use super::{map, open, try_open};

fn class(name: &str, members: &[(&str, Property)]) -> Property {
    let members = members.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
    Property::Class { class: name.into(), members }
}

#[test]
fn lists_and_classes_read_alike_from_xml_and_json() {
    let xml = map(r##"<properties><property name="all" type="list">
        <item type="int" value="-3"/><item type="float" value="2"/><item type="color" value="#80102030"/>
        <item type="file" value="a.png"/><item value="7"/><item type="list"><item type="bool" value="true"/></item>
        <item type="class" propertytype="Gun"><properties><property name="shots" type="int" value="6"/></properties>
        </item><item type="list"/></property></properties>"##);
    let json = r##"{"orientation": "orthogonal", "properties": [{"name": "all", "type": "list", "value": [
        {"type": "int", "value": -3}, {"type": "float", "value": 2}, {"type": "color", "value": "#80102030"},
        {"type": "file", "value": "a.png"}, {"type": "string", "value": "7"},
        {"type": "list", "value": [{"type": "bool", "value": true}]},
        {"type": "class", "propertytype": "Gun", "value": {"shots": 6}}, {"type": "list", "value": []}]}]}"##;
    let expected = [
        Property::Int(-3),
        Property::Float(2.0),
        Property::Color([16, 32, 48, 128]),
        Property::File("a.png".into()),
        Property::String("7".into()),
        Property::List(vec![Property::Bool(true)]),
        class("Gun", &[("shots", Property::Int(6))]),
        Property::List(Vec::new()),
    ];
    for text in [&xml, json] {
        assert_eq!(open(text).property("all").unwrap().items(), expected);
    }
}

#[test]
fn an_object_inherits_from_its_template_then_its_tile_then_its_class() {
    let own = |names: &str, value: &str| {
        let each = names.chars().map(|name| format!(r#"<property name="{name}" value="{value}"/>"#));
        format!("<properties>{}</properties>", String::from_iter(each))
    };
    let set = format!(
        r#"<tileset tilewidth="8" tileheight="8"><tile id="0" type="C">{}</tile></tileset>"#,
        own("abc", "tile")
    );
    let template = format!(
        r#"<template><tileset firstgid="1" source="s"/><object gid="1">{}</object></template>"#,
        own("ab", "template")
    );
    let text = map(&format!(r#"<objectgroup><object template="t">{}</object></objectgroup>"#, own("a", "object")));
    let project = r#"{"propertyTypes": [{"type": "class", "name": "C", "members": [
        {"name": "c", "type": "string", "value": "class"}, {"name": "d", "type": "string", "value": "class"}]}]}"#;
    let level = try_open(&[("m", &*text), ("s", &set), ("t", &template), ("p", project)]).unwrap();
    assert_eq!(level.objects().next().unwrap().property("d"), None);
    let level = level.with_project("p").unwrap();
    let object = level.objects().next().unwrap();
    let values = Vec::from_iter(object.properties().map(|(_, value)| value.as_str().unwrap()));
    assert_eq!((object.class(), &values[..]), ("C", &["object", "template", "tile", "class"][..]));
}

#[test]
fn a_project_gives_members_their_defaults_and_types() {
    let project = r##"{"propertyTypes": [{"type": "class", "name": "Gun", "members": [
        {"name": "range", "type": "float", "value": 1.5}, {"name": "shots", "type": "int", "value": 6},
        {"name": "tint", "type": "color", "value": "#ff000000"}]},
        {"type": "class", "name": "Loop", "members": [{"name": "next", "type": "class", "propertyType": "Loop"}]}]}"##;
    let text = r##"{"orientation": "orthogonal", "class": "Loop", "properties": [
        {"name": "gun", "type": "class", "propertytype": "Gun", "value": {"range": 3, "tint": "#ff010203"}}]}"##;
    let level = try_open(&[("m", text), ("p", project)]).unwrap().with_project("p").unwrap();
    let members =
        [("range", Property::Float(3.0)), ("shots", Property::Int(6)), ("tint", Property::Color([1, 2, 3, 255]))];
    assert_eq!(level.property("gun"), Some(&class("Gun", &members)));
    assert!(level.property("next").unwrap().member("next").is_some());
}
