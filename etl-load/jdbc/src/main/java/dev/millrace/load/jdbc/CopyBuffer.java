package dev.millrace.load.jdbc;

import java.util.Arrays;

/** Bytes on their way to the server, big-endian. A ByteBuffer would do, but takes the JIT compiler much longer. */
final class CopyBuffer {
    private byte[] bytes = new byte[64 * 1024];
    private int size;

    /** Starts a binary field of a length. */
    CopyBuffer field(int length) {
        return putInt(length);
    }

    CopyBuffer put(int value) {
        int at = reserve(1);
        bytes[at] = (byte) value;
        return this;
    }

    CopyBuffer put(byte[] values) {
        int at = reserve(values.length);
        System.arraycopy(values, 0, bytes, at, values.length);
        return this;
    }

    CopyBuffer putShort(int value) {
        int at = reserve(Short.BYTES);
        bytes[at] = (byte) (value >> 8);
        bytes[at + 1] = (byte) value;
        return this;
    }

    CopyBuffer putInt(int value) {
        int at = reserve(Integer.BYTES);
        byte[] into = bytes;
        into[at + 3] = (byte) value;
        into[at + 2] = (byte) (value >> 8);
        into[at + 1] = (byte) (value >> 16);
        into[at] = (byte) (value >> 24);
        return this;
    }

    CopyBuffer putLong(long value) {
        return putInt((int) (value >> 32)).putInt((int) value);
    }

    /** Gives where the bytes go. It may replace the array, so read that afterwards. */
    private int reserve(int needed) {
        if (bytes.length - size < needed) {
            bytes = Arrays.copyOf(bytes, bytes.length + Math.max(needed, bytes.length / 2));
        }
        size += needed;
        return size - needed;
    }

    int size() {
        return size;
    }

    byte[] array() {
        return bytes;
    }

    void clear() {
        size = 0;
    }
}
