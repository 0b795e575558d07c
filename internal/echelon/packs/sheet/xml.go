package sheet

import (
	"bytes"
	"errors"
	"html"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"
)

// Bounds on a workbook's XML, far above what a spreadsheet writes.
const (
	maxDepth      = 32
	maxAttributes = 256
)

var (
	errDamaged    = errors.New("damaged workbook")
	errTooComplex = errors.New("the workbook is too complex")
)

// element is an element of XML as it opens or closes. It is valid only during the call that it is given to.
type element struct {
	// name and parent have no prefix.
	name, parent []byte
	// attributes are known as it opens. text is known as it closes, and is what follows its last child.
	attributes [][2][]byte
	text       []byte
}

func (e *element) is(name string) bool { return string(e.name) == name }

func (e *element) isIn(name string) bool { return string(e.parent) == name }

func (e *element) attribute(name string) []byte {
	for _, pair := range e.attributes {
		if string(local(pair[0])) == name {
			return unescape(bytes.Trim(pair[1], `"'`))
		}
	}
	return nil
}

// local drops a name's prefix.
func local(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

func unescape(text []byte) []byte {
	if bytes.IndexByte(text, '&') < 0 {
		return text
	}
	return []byte(html.UnescapeString(string(text)))
}

// walkXML goes through a part once, and refuses one that stops short. Either function may be nil.
// encoding/xml would take seconds over the largest upload.
func walkXML(part []byte, opened, closed func(*element) error) error {
	if !utf8.Valid(part) || bytes.IndexByte(part, 0) >= 0 {
		return errDamaged
	}
	var (
		lexer  = xml.NewLexer(parse.NewInputBytes(part))
		open   = [][]byte{nil}
		e      element
		rooted bool
	)
	tell := func(listener func(*element) error) error {
		if listener == nil {
			return nil
		}
		e.name, e.parent = open[len(open)-1], open[len(open)-2]
		return listener(&e)
	}
	for inTag := false; ; {
		var err error
		switch token, _ := lexer.Next(); token {
		case xml.ErrorToken:
			if len(open) > 1 || !rooted {
				return errDamaged
			}
			return nil
		case xml.StartTagToken:
			open, e.attributes, e.text = append(open, local(lexer.Text())), e.attributes[:0], e.text[:0]
			inTag, rooted = true, true
		case xml.AttributeToken:
			e.attributes = append(e.attributes, [2][]byte{lexer.Text(), lexer.AttrVal()})
			if len(lexer.AttrVal()) > maxCellBytes {
				return errTooComplex
			}
		case xml.StartTagCloseToken, xml.StartTagCloseVoidToken:
			if !inTag {
				return errDamaged
			}
			inTag, err = false, tell(opened)
			if err == nil && token == xml.StartTagCloseVoidToken {
				err = tell(closed)
				open = open[:len(open)-1]
			}
		case xml.EndTagToken:
			if len(open) == 1 || !bytes.Equal(local(lexer.Text()), open[len(open)-1]) {
				return errDamaged
			}
			err = tell(closed)
			open, e.text = open[:len(open)-1], e.text[:0]
		case xml.TextToken, xml.CDATAToken:
			err = e.addText(lexer.Text(), token == xml.TextToken)
		default:
		}
		if err != nil {
			return err
		} else if len(open) > maxDepth || len(e.attributes) > maxAttributes {
			return errTooComplex
		}
	}
}

func (e *element) addText(text []byte, escaped bool) error {
	if len(e.text)+len(text) > maxCellBytes {
		return errTooComplex
	}
	if escaped {
		text = unescape(text)
	}
	e.text = append(e.text, text...)
	return nil
}
