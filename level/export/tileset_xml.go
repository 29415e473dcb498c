package export

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A tileset is held as Tiled's JSON has it. This file turns it from and into Tiled's XML, so that
// it is embedded whole, whichever form it came in.

// An element is any piece of XML.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []element  `xml:",any"`
	Text       string     `xml:",chardata"`
}

// A list is a JSON array: of elements that lie in their parent, or in a wrapper of the same name.
type list struct {
	key, item string
	wrapped   bool
}

//nolint:misspell // Tiled spells it so
var lists = [...]list{
	{"properties", "property", true}, {"tiles", "tile", false}, {"objects", "object", false},
	{"animation", "frame", true}, {"wangsets", "wangset", true},
	{"colors", "wangcolor", false}, {"wangtiles", "wangtile", false},
}

// imageKeys has JSON's key for each attribute of an image.
var imageKeys = [...][2]string{
	{"source", "image"}, {"width", "imagewidth"}, {"height", "imageheight"}, {"trans", "transparentcolor"},
}

const (
	numberKeys = " tilewidth tileheight spacing margin tilecount columns id x y width height rotation opacity" +
		" offsetx offsety probability tile tileid duration gid "
	switchKeys = " visible locked hflip vflip rotate preferuntransformed "
)

// number leaves as text what is no number, for the reader that needs one to refuse.
func number(text string) any {
	if n, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil {
		return n
	}
	return text
}

func numbers(text string) (all []any) {
	for part := range strings.SplitSeq(text, ",") {
		all = append(all, number(part))
	}
	return all
}

func (e element) json() object {
	o := object{}
	if e.XMLName.Local == "object" {
		o = object{"name": "", "type": "", "width": 0, "height": 0, "rotation": 0, "visible": true}
	}
	for _, a := range e.Attributes {
		switch key := a.Name.Local; {
		case strings.Contains(numberKeys, " "+key+" "):
			o[key] = number(a.Value)
		case strings.Contains(switchKeys, " "+key+" "):
			o[key] = a.Value != "0"
		case key == "wangid" && strings.Contains(a.Value, ","):
			o[key] = numbers(a.Value)
		case key != "wangid" && key != "terrain": // as Tiled had them before 1.5
			o[key] = a.Value
		}
	}
	for _, child := range e.Children {
		child.addTo(o)
	}
	if e.XMLName.Local == "property" {
		typeProperty(o, e.Text)
	}
	return o
}

func (e element) addTo(parent object) {
	name := e.XMLName.Local
	for _, l := range lists {
		if name == l.item {
			items, _ := parent[l.key].([]any)
			parent[l.key] = append(items, e.json())
			return
		}
		if name == l.key {
			for _, item := range e.Children {
				item.addTo(parent)
			}
			return
		}
	}
	switch o := e.json(); name {
	case "image":
		if key, ok := o["trans"].(string); ok {
			o["trans"] = "#" + strings.TrimPrefix(key, "#")
		}
		for _, keys := range imageKeys {
			if value, ok := o[keys[0]]; ok {
				parent[keys[1]] = value
			}
		}
	case "ellipse", "point", "capsule":
		parent[name] = true
	case "polygon", "polyline":
		var points []any
		for pair := range strings.FieldsSeq(fmt.Sprint(o["points"])) {
			x, y, _ := strings.Cut(pair, ",")
			points = append(points, object{"x": number(x), "y": number(y)})
		}
		parent[name] = points
	case "objectgroup":
		parent[name] = with(objectGroup(), o)
	case "tileoffset", "grid", "transformations":
		parent[name] = o
	}
}

func objectGroup(objects ...any) object {
	return object{
		"type": "objectgroup", "name": "", "draworder": "index", "x": 0, "y": 0, "opacity": 1, "visible": true,
		"objects": append([]any{}, objects...),
	}
}

// typeProperty gives a property's value the type that it names.
func typeProperty(p object, text string) {
	if value, ok := p["value"].(string); ok {
		text = value
	}
	kind, _ := p["type"].(string)
	p["type"], p["value"] = cmp.Or(kind, "string"), text
	switch kind {
	case "int", "float", "object":
		p["value"] = number(text)
	case "bool":
		p["value"] = text == "true"
	case "class":
		members := object{}
		for _, member := range objectsOf(p["properties"]) {
			members[fmt.Sprint(member["name"])] = member["value"]
		}
		p["value"] = members
		delete(p, "properties")
	}
}

// objectsOf returns the objects of a JSON array.
func objectsOf(array any) (objects []object) {
	items, _ := array.([]any)
	for _, item := range items {
		if o, ok := item.(object); ok {
			objects = append(objects, o)
		}
	}
	return objects
}

func toXML(name string, o object) element {
	e, image := element{XMLName: xml.Name{Local: name}}, object{}
	for _, key := range slices.Sorted(maps.Keys(o)) {
		inner, isObject := o[key].(object)
		i := slices.IndexFunc(imageKeys[:], func(keys [2]string) bool { return keys[1] == key })
		switch {
		case slices.ContainsFunc(lists[:], func(l list) bool { return l.key == key }):
		case key == "" || strings.Trim(key, "abcdefghijklmnopqrstuvwxyz") != "" || o[key] == nil:
		case i >= 0:
			image[imageKeys[i][0]] = o[key]
		case key == "value" && isObject:
			e.Children = append(e.Children, toXML("", object{"properties": members(inner)}).Children...)
		case isObject:
			e.Children = append(e.Children, toXML(key, inner))
		case key == "polygon" || key == "polyline":
			e.Children = append(e.Children, toXML(key, object{"points": o[key]}))
		case key == "ellipse" || key == "point" || key == "capsule":
			if o[key] == true {
				e.Children = append(e.Children, toXML(key, nil))
			}
		default:
			e.Attributes = append(e.Attributes, xml.Attr{Name: xml.Name{Local: key}, Value: attribute(key, o[key])})
		}
	}
	if len(image) > 0 {
		e.Children = append(e.Children, toXML("image", image))
	}
	for _, l := range lists {
		var items []element
		for _, item := range objectsOf(o[l.key]) {
			items = append(items, toXML(l.item, item))
		}
		if l.wrapped && items != nil {
			items = []element{{XMLName: xml.Name{Local: l.key}, Children: items}}
		}
		e.Children = append(e.Children, items...)
	}
	return e
}

// members returns the value of a class as properties. JSON does not keep their types.
func members(value object) (properties []any) {
	for _, name := range slices.Sorted(maps.Keys(value)) {
		kind := "string"
		switch value[name].(type) {
		case bool:
			kind = "bool"
		case float64:
			kind = "float"
		case object:
			kind = "class"
		}
		properties = append(properties, object{"name": name, "type": kind, "value": value[name]})
	}
	return properties
}

func attribute(key string, value any) string {
	switch v := value.(type) {
	case bool:
		switch {
		case key == "value":
			return strconv.FormatBool(v)
		case v:
			return "1"
		}
		return "0"
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case object:
		return attribute("", []any{v["x"], v["y"]})
	case []any:
		parts := make([]string, len(v))
		for i, item := range v {
			parts[i] = attribute("", item)
		}
		if key == "points" {
			return strings.Join(parts, " ")
		}
		return strings.Join(parts, ",")
	}
	return fmt.Sprint(value)
}
