package spelling

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"protocol", "connectTimeout", "mode"}
	for word, want := range map[string]string{
		"protcol": "protocol", "connect_timeout": "connectTimeout", "Mode": "mode", "portocol": "protocol", "mdoe": "mode", "id": "", "retries": "",
	} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
