package plan

import "fmt"

// Author is who asked for a change. Claims that differ only in their authors are equal.
type Author struct {
	// User is empty if that is not known.
	User string
	// Through names the Application or the contribution, unless the user wrote the entry's own object.
	Through string
	// Rollback is set where no user asked, since the Application went back by itself.
	Rollback bool
}

func (a Author) String() string {
	if a.Rollback {
		return "the rollback of " + a.Through
	}
	who := "an unknown user"
	if a.User != "" {
		who = fmt.Sprintf("user %q", a.User)
	}
	if a.Through != "" {
		who += " through " + a.Through
	}
	return who
}
