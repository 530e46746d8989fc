package project

import (
	"encoding/binary"
	"slices"

	"golang.org/x/sys/unix"

	"configui/internal/edit"
)

// readersOf tells who can read a file, or gives nil if everyone can.
func readersOf(path string) *edit.Readers {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil || stat.Mode&unix.S_IROTH != 0 {
		return nil
	}
	readers := &edit.Readers{Users: []int{0, int(stat.Uid)}}
	if stat.Mode&unix.S_IRGRP == 0 {
		return readers // with an access list these bits are its mask
	}
	const headerSize, entrySize, namedUser, owningGroup, namedGroup, mayRead = 4, 8, 2, 4, 8, 4
	list := make([]byte, 4096)
	size, err := unix.Getxattr(path, "system.posix_acl_access", list)
	if err != nil || size < headerSize {
		readers.Groups = []int{int(stat.Gid)}
		return readers
	}
	for entry := range slices.Chunk(list[headerSize:size], entrySize) {
		if len(entry) < entrySize || binary.LittleEndian.Uint16(entry[2:])&mayRead == 0 {
			continue
		}
		switch id := int(binary.LittleEndian.Uint32(entry[4:])); binary.LittleEndian.Uint16(entry) {
		case namedUser:
			readers.Users = append(readers.Users, id)
		case owningGroup:
			readers.Groups = append(readers.Groups, int(stat.Gid))
		case namedGroup:
			readers.Groups = append(readers.Groups, id)
		}
	}
	return readers
}
