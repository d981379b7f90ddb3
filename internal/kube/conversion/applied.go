package conversion

import (
	"strings"

	"github.com/tidwall/gjson"
	corev1 "k8s.io/api/core/v1"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
)

// Client-side apply finds the fields that a manifest has dropped by comparing it with the last one, which it keeps in
// an annotation. That must have the shape of the version in which it is read. Otherwise a manifest that moves to
// another version would never lose a field.

// optionsKey holds, in the v1alpha1 form of a v1beta1 manifest, the rest of its spec. No object has such a field, so a
// v1alpha1 manifest leaves those options as they are.
const optionsKey = "v1beta1Options"

// convertApplied converts the object's last applied manifest too.
func (d *document) convertApplied(toAPIVersion string) {
	if converted, changed := ConvertApplied(d.annotations.text(corev1.LastAppliedConfigAnnotation), toAPIVersion); changed {
		d.annotations[corev1.LastAppliedConfigAnnotation] = quote(converted)
	}
}

// ConvertApplied returns a last applied manifest in an API version. It changes none that has that version, or that it cannot read.
func ConvertApplied(text, toAPIVersion string) (converted string, changed bool) {
	from := gjson.Get(text, "apiVersion").Str
	alpha, beta := v1alpha1.GroupVersion.String(), v1beta1.GroupVersion.String()
	if from == toAPIVersion || from != alpha && from != beta {
		return text, false
	}
	manifest, err := parse([]byte(text))
	if err != nil || manifest.kind == nil {
		return text, false
	}
	if from == alpha {
		err = manifest.appliedUp()
	} else {
		err = manifest.appliedDown()
	}
	if err != nil {
		return text, false
	}
	manifest.top["apiVersion"] = quote(toAPIVersion)
	// kubectl ends the text with a line feed, and takes any difference for a change.
	ending := text[len(strings.TrimRight(text, "\n")):]
	return string(manifest.top.join()) + ending, true
}

func (d *document) appliedUp() error {
	spec, _ := d.carried()
	if _, present := d.top[optionsKey]; present {
		var err error
		if spec, err = d.top.open(optionsKey); err != nil {
			return err
		}
		delete(d.top, optionsKey)
	}
	if body, present := d.top["spec"]; present {
		spec[entryKey] = body
	}
	d.top["spec"] = spec.join()
	return nil
}

func (d *document) appliedDown() error {
	options, err := d.top.open("spec")
	if err != nil {
		return err
	}
	delete(d.top, "spec")
	if body, present := options[entryKey]; present {
		d.top["spec"] = body
		delete(options, entryKey)
	}
	// A v1alpha1 manifest has its options in the annotation already, and comes back exactly as it was.
	annotated, _ := d.carried()
	if string(options.join()) != string(annotated.join()) {
		d.top[optionsKey] = options.join()
	}
	return nil
}
