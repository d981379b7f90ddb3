package importer

import "lictor.dev/lictor/internal/cli/terraform"

// removedBlock is a resource block that Terraform can forget, if each of its instances is imported and valid.
type removedBlock struct {
	block  terraform.Block
	failed bool
}

func (i *Import) handoverOf(block terraform.Block) *removedBlock {
	if i.byBlock[block] == nil {
		i.byBlock[block] = &removedBlock{block: block}
		i.handovers = append(i.handovers, i.byBlock[block])
	}
	return i.byBlock[block]
}

// forHandover runs add, and fails the handovers if that finds an error.
func (i *Import) forHandover(add func() error, handovers ...*removedBlock) error {
	before := i.errors
	err := add()
	for _, h := range handovers {
		h.failed = h.failed || i.errors > before
	}
	return err
}

// Removable returns the resource blocks that are imported whole.
func (i *Import) Removable() (blocks []terraform.Block) {
	for _, h := range i.handovers {
		if !h.failed {
			blocks = append(blocks, h.block)
		}
	}
	return blocks
}
