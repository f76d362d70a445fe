package memory_test

import (
	"testing"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/memory"
	"github.com/windhover-apm/windhover/storage/storagetest"
)

func TestConformance(t *testing.T) {
	storagetest.Run(t, func(*testing.T) storage.Backend { return memory.New() })
}
