package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	scratchMount = "/umpire-scratch"
	// stage is any folder that is sure to exist. The new root is built on top of it.
	stage      = "/dev"
	tmpfsFlags = unix.MS_NOSUID | unix.MS_NODEV
)

func enterNamespaces(attr *syscall.SysProcAttr, users userRange) {
	attr.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET | unix.CLONE_NEWIPC
	if users.count > 0 {
		attr.UidMappings, attr.GidMappings, attr.GidMappingsEnableSetgroups = ownIDs("uid_map"), ownIDs("gid_map"), true
		return
	}
	attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}}
	attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}}
	attr.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN}
}

func mount(source, target, kind string, flags uintptr, options string) error {
	if err := unix.Mount(source, target, kind, flags, options); err != nil {
		return fmt.Errorf("mounting %s: %w", target, err)
	}
	return nil
}

// buildRoot moves the agent into a file system that holds only what the plan exposes.
func buildRoot(p plan) error {
	if os.Getpid() != 1 {
		return errors.New("the agent has no namespaces of its own")
	}
	if err := mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return err
	}
	sources := layers(p.Exposed)
	fds := make([]int, len(sources))
	for i, e := range sources { // before the stage covers some of them
		fd, err := unix.Open(e.Real, unix.O_PATH|unix.O_CLOEXEC, 0)
		if err != nil {
			return fmt.Errorf("opening %s: %w", e.Real, err)
		}
		defer unix.Close(fd)
		fds[i] = fd
	}
	if err := mount("tmpfs", stage, "tmpfs", tmpfsFlags, "mode=755"); err != nil {
		return err
	}
	if err := mountOwn(p); err != nil {
		return err
	}
	if err := layOut(p.Exposed, sources, fds); err != nil {
		return err
	}
	if err := unix.Chdir(stage); err != nil {
		return err
	}
	if err := unix.PivotRoot(".", "."); err != nil {
		return fmt.Errorf("changing the root: %w", err)
	}
	return errors.Join(unix.Unmount(".", unix.MNT_DETACH), unix.Chdir("/"), freeze("/"))
}

// freeze makes a tmpfs of ours read-only.
func freeze(dir string) error {
	return mount("", dir, "", unix.MS_REMOUNT|unix.MS_BIND|unix.MS_RDONLY|tmpfsFlags, "")
}

// mountOwn adds the file systems that are the box's own.
func mountOwn(p plan) error {
	for _, dir := range []string{"/proc", "/dev", "/tmp", scratchMount} {
		if err := os.Mkdir(stage+dir, 0o755); err != nil {
			return err
		}
	}
	const procFlags = tmpfsFlags | unix.MS_NOEXEC | unix.MS_RDONLY
	err := errors.Join(
		mount("proc", stage+"/proc", "proc", procFlags, "subset=pid"),
		mount("tmpfs", stage+scratchMount, "tmpfs", tmpfsFlags,
			fmt.Sprintf("mode=700,size=1m,nr_inodes=%d", 2*maxEntries)),
		os.Symlink("/proc/self/fd", stage+"/dev/fd"),
	)
	for fd, name := range []string{"stdin", "stdout", "stderr"} {
		err = errors.Join(err, os.Symlink(fmt.Sprint("/proc/self/fd/", fd), stage+"/dev/"+name))
	}
	if p.Config.Display != "" { // for the keymap
		err = errors.Join(err, mount("tmpfs", stage+"/tmp", "tmpfs", tmpfsFlags, "mode=1777,size=1m,nr_inodes=100"))
	}
	return err
}

// layOut mounts the sources, which are open as fds, and makes the links that lead to them.
func layOut(all, sources []exposure, fds []int) (err error) {
	for i, e := range sources {
		if err := mountSource(e, fds[i]); err != nil {
			return err
		}
	}
	for _, e := range all {
		for link, target := range e.Links {
			if _, missing := os.Lstat(stage + link); missing != nil {
				err = errors.Join(err, os.MkdirAll(filepath.Dir(stage+link), 0o755), os.Symlink(target, stage+link))
			}
		}
	}
	for _, e := range sources {
		if e.Hidden && e.Folder {
			err = errors.Join(err, freeze(stage+e.Real))
		}
	}
	return err
}

func makeMountPoint(e exposure) error {
	if e.Folder {
		return os.MkdirAll(stage+e.Real, 0o755)
	}
	return errors.Join(os.MkdirAll(filepath.Dir(stage+e.Real), 0o755), os.WriteFile(stage+e.Real, nil, 0o644))
}

// cover puts an empty folder over a folder, and over a file a dead socket, which no
// capability can open.
func cover(e exposure) error {
	if e.Folder {
		return mount("tmpfs", stage+e.Real, "tmpfs", tmpfsFlags, "mode=755")
	}
	const socket = stage + "/hidden"
	return errors.Join(unix.Mknod(socket, unix.S_IFSOCK, 0), bindReadOnly(socket, stage+e.Real), os.Remove(socket))
}

func bindReadOnly(source, target string) error {
	if err := mount(source, target, "", unix.MS_BIND|unix.MS_REC, ""); err != nil {
		return err
	}
	err := unix.MountSetattr(unix.AT_FDCWD, target, unix.AT_RECURSIVE,
		&unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
	if !errors.Is(err, unix.ENOSYS) {
		return os.NewSyscallError("mount_setattr", err)
	}
	// Before Linux 5.12 only one mount at a time can be made read-only. So take the
	// path without those below it, and repeat the flags that may not be dropped.
	var stat unix.Statfs_t
	if err := errors.Join(unix.Unmount(target, unix.MNT_DETACH), mount(source, target, "", unix.MS_BIND, ""),
		unix.Statfs(target, &stat)); err != nil {
		return err
	}
	kept := uintptr(stat.Flags) & (unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC)
	return mount("", target, "", unix.MS_REMOUNT|unix.MS_BIND|unix.MS_RDONLY|kept, "")
}

func mountSource(e exposure, fd int) error {
	if e.Hidden {
		return cover(e)
	}
	if err := makeMountPoint(e); err != nil {
		return err
	}
	return bindReadOnly(fmt.Sprint("/proc/self/fd/", fd), stage+e.Real)
}
