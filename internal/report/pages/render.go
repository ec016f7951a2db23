// Package pages writes the class page and the students' feedback pages. Each is one file that
// fetches nothing, and the same results always give the same bytes.
package pages

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/url"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/text"
)

var (
	//go:embed assets/*.html
	templateFiles embed.FS
	//go:embed assets/base.css
	baseStyle string
	//go:embed assets/class.css
	classStyle string
	//go:embed assets/class.js
	classScript string
	//go:embed assets/code.css
	codeStyle string
	//go:embed assets/review.css
	reviewStyle string
	//go:embed assets/review.js
	reviewScript string
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"points":        report.Points,
		"pointsInWords": report.PointsInWords,
		"at":            report.At,
		"join":          strings.Join,
		"count":         text.Count,
		"number":        func(n int) string { return humanize.Comma(int64(n)) },
		"signed":        signed,
		"listing":       listing,
		"messages":      messages,
		"source":        source,
		"pageURL":       pageURL,
		"feedbackURL":   func(id string) string { return "feedback" + pageURL(id)[1:] },
		"pair":          func(a, b any) []any { return []any{a, b} },
	}).ParseFS(templateFiles, "assets/*.html"))
})

// pageURL leads to a student's page from the folder that it is in.
func pageURL(id string) string { return "./" + url.PathEscape(id) + ".html" }

// A frame is what surrounds a page's content.
type frame struct {
	Title  string
	Policy string
	Style  template.CSS
	Script template.JS
}

// newFrame lets the browser use this style and this script, and nothing else. A page that is served
// for review may also send edits to where it came from.
func newFrame(title, style, script string, served bool) frame {
	reach := "form-action 'none'"
	if served {
		style, script, reach = style+reviewStyle, script+reviewScript, "form-action 'self'; connect-src 'self'"
	}
	// Browsers hash what they have parsed, which has no CR even if the checkout had.
	style, script = text.NormalizeNewlines(style), text.NormalizeNewlines(script)
	policy := "default-src 'none'; base-uri 'none'; " + reach + "; style-src " + hashSource(style)
	if script != "" {
		policy += "; script-src " + hashSource(script)
	}
	return frame{Title: title, Policy: policy, Style: template.CSS(style), Script: template.JS(script)}
}

func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func render(name string, view any) ([]byte, error) {
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, name, view); err != nil {
		return nil, fmt.Errorf("writing a page: %w", err)
	}
	return spellControls(page.Bytes()), nil
}

// spellControls spells out what HTML escaping leaves active, such as a right-to-left override.
// It takes the finished page, so that no field can be forgotten.
func spellControls(page []byte) []byte {
	out := make([]byte, 0, len(page))
	for len(page) > 0 {
		r, size := utf8.DecodeRune(page)
		if r >= ' ' && r <= '~' || r == '\n' {
			out = append(out, page[0])
		} else {
			out = append(out, template.HTMLEscapeString(text.Prose(string(page[:size])))...)
		}
		page = page[size:]
	}
	return out
}

// signed writes a change of points: +2, −7.5, 0.
func signed(points float64) string {
	s := report.Points(points)
	if s != "0" && points > 0 {
		return "+" + s
	}
	return strings.Replace(s, "-", "−", 1)
}
