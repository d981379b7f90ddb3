package rules

import (
	"fmt"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

const (
	// errorsShown is how many errors fit a message that someone can read.
	errorsShown = 20
	// longestValue is how many bytes of a value an error repeats, and longestDetail how many its path or its reason may have.
	longestValue  = 256
	longestDetail = 1_000
)

// Brief returns the first errors, each cut to a length that can be read, and a last one that counts the rest.
func Brief(errs field.ErrorList) field.ErrorList {
	var brief field.ErrorList
	for _, err := range errs[:min(len(errs), errorsShown)] {
		brief = append(brief, shortened(err))
	}
	if len(errs) <= errorsShown {
		return brief
	}
	rest := errs[errorsShown:]
	more := fmt.Sprintf("and %d more errors from here on, which `lictor validate` lists", len(rest))
	return append(brief, shortened(field.Invalid(field.NewPath(rest[0].Field), field.OmitValueType{}, more)))
}

// shortened returns a copy of an error that repeats only the start of a long text.
func shortened(err *field.Error) *field.Error {
	short := *err
	short.Field = clip(err.Field, longestDetail)
	short.Detail = clip(err.Detail, longestDetail)
	value := reflect.ValueOf(err.BadValue)
	if value.Kind() == reflect.String && value.Len() > longestValue {
		short.BadValue = clip(value.String(), longestValue)
	}
	return &short
}

func clip(text string, longest int) string {
	if len(text) <= longest {
		return text
	}
	const ellipsis = "…"
	return strings.ToValidUTF8(text[:longest-len(ellipsis)], "") + ellipsis
}
