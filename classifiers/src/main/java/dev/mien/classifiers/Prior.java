package dev.mien.classifiers;

/** The class prior that a classifier's posterior probabilities assume. */
public enum Prior {
    /** The label frequencies of the training set. Use it when future faces follow the training distribution. */
    FREQUENCY,

    /** A uniform prior. Use it when the training frequencies reflect sampling bias, as with first names. */
    EQUAL
}
