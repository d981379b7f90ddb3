package traffic

// Input is something that whoever asks about a call can supply.
type Input int

// The inputs.
const (
	NoInput Input = iota
	DefaultPolicyInput
	MethodInput
	PathInput
	HeaderInput
	ClusterInput
)

// Doubt is what would have to be known to reach a verdict. The zero value is no doubt.
type Doubt struct {
	// Text is worded to follow "rests on".
	Text string
	// Missing is the input that would settle the doubt, if any would.
	Missing Input
}

// IsZero reports whether there is no doubt.
func (d Doubt) IsZero() bool { return d == Doubt{} }

func (d Doubt) String() string { return d.Text }

// MarshalText makes it one string in JSON.
func (d Doubt) MarshalText() ([]byte, error) { return []byte(d.Text), nil }

// UnmarshalText reads that string back. It does not tell which input is missing.
func (d *Doubt) UnmarshalText(text []byte) error {
	*d = Doubt{Text: string(text)}
	return nil
}
