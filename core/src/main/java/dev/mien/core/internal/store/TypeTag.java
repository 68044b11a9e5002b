package dev.mien.core.internal.store;

/** The first byte of each serialized value. The code is the ordinal, so add constants only at the end. */
enum TypeTag {
    INTEGER,
    NUMBER,
    TEXT,
    BYTES,
    SHORTS,
    INTS,
    FLOATS,
    LIST,
    NODE;

    @SuppressWarnings("EnumOrdinal")
    int code() {
        return ordinal();
    }
}
