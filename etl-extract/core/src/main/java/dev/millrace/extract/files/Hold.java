package dev.millrace.extract.files;

import java.io.IOException;

/**
 * A hidden folder beside the files, with one slot for each. A sender may overwrite a file at any moment, so it is
 * renamed out of the sender's reach before it is checked, and only what passes the check there is disposed of. The
 * folder's name is a stored format: files may lie in it between releases.
 */
record Hold(FileTree tree) {
    static final String FOLDER = ".millrace-hold";

    static String slotOf(String path) {
        return Paths.child(Paths.child(Paths.parent(path), FOLDER), Paths.name(path));
    }

    static boolean holds(String path) {
        return Paths.name(Paths.parent(path)).equals(FOLDER);
    }

    boolean has(String path) throws IOException {
        return tree.stat(slotOf(path)).isPresent();
    }

    /** Renames a file into its slot, which must be free. */
    void take(String path) throws IOException {
        tree.makeFolder(Paths.parent(slotOf(path)));
        if (!tree.move(path, slotOf(path))) {
            throw new IOException(tree.show(slotOf(path)) + " is taken");
        }
    }

    void removeIfEmpty(String path) throws IOException {
        tree.deleteEmptyFolder(Paths.parent(slotOf(path)));
    }
}
