package dev.mien.applications.internal.dataset;

/** What is known about the meaning of a dataset's labels. */
public enum LabelKind {
    /** Classes, regression targets or identities. */
    UNSPECIFIED,
    /** Never identities, even if each label occurs for one person only, as regression targets may. */
    ATTRIBUTE,
    /** Identities, so the faces of one person must be distributed over the folds. */
    PERSON
}
