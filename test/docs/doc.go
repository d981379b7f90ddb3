// Package docs tests the manual, with no server: its manifests, its links, and the descriptions of the API's fields.
package docs
