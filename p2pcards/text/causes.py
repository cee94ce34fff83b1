"""This module words the system's common errors, which Python gives only in English."""

import errno

from p2pcards.text import Text

_CAUSES = {
    errno.EACCES: Text("Permission denied"),
    errno.EADDRINUSE: Text("Address already in use"),
    errno.EDQUOT: Text("Disk quota exceeded"),
    errno.EEXIST: Text("File exists"),
    errno.EFBIG: Text("File too large"),
    errno.EIO: Text("Input/output error"),
    errno.EISDIR: Text("Is a directory"),
    errno.ELOOP: Text("Too many levels of symbolic links"),
    errno.EMFILE: Text("Too many open files"),
    errno.ENAMETOOLONG: Text("File name too long"),
    errno.ENOENT: Text("No such file or directory"),
    errno.ENOSPC: Text("No space left on device"),
    errno.ENOTDIR: Text("Not a directory"),
    errno.EPERM: Text("Operation not permitted"),
    errno.EROFS: Text("Read-only file system"),
}


def cause_of(error: OSError) -> Text | str:
    """Return the error's cause, to fill a sentence's ``{cause}``. A rare one stays in English."""
    # Not os.strerror, which doesn't know Winsock's numbers. A socket adds the address to its own.
    as_given = (error.strerror or type(error).__name__).partition(" (while attempting")[0]
    return _CAUSES.get(error.errno or 0, as_given.rstrip("."))
