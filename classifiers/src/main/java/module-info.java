/** Trainers and models over labeled feature vectors, with calibration and evaluation. */
// The targets of the qualified exports are compiled later, and some dependencies have no module descriptor.
@SuppressWarnings({"module", "requires-automatic"})
module dev.mien.classifiers {
    requires transitive dev.mien.core;
    requires liblinear;
    requires org.slf4j;

    exports dev.mien.classifiers;
    exports dev.mien.classifiers.calibration;
    exports dev.mien.classifiers.composite;
    exports dev.mien.classifiers.evaluation;
    exports dev.mien.classifiers.forest;
    exports dev.mien.classifiers.linear;
    exports dev.mien.classifiers.ordinal;
    exports dev.mien.classifiers.pairwise;
    exports dev.mien.classifiers.powerset;
    exports dev.mien.classifiers.sparse;
    exports dev.mien.classifiers.svm;
    exports dev.mien.classifiers.verify;
    exports dev.mien.classifiers.internal.decomposition to
            dev.mien.applications;
    exports dev.mien.classifiers.internal.linear to
            dev.mien.applications,
            dev.mien.spark;
    exports dev.mien.classifiers.internal.pairwise to
            dev.mien.spark;

    provides dev.mien.core.store.CodecProvider with
            dev.mien.classifiers.calibration.CalibrationCodecs.Provider,
            dev.mien.classifiers.composite.CompositeCodecs.Provider,
            dev.mien.classifiers.forest.ForestCodecs.Provider,
            dev.mien.classifiers.internal.pairwise.PairwiseCodecs.Provider,
            dev.mien.classifiers.linear.LinearCodecs.Provider,
            dev.mien.classifiers.ordinal.OrdinalCodecs.Provider,
            dev.mien.classifiers.powerset.PowersetCodecs.Provider,
            dev.mien.classifiers.sparse.SparseCodecs.Provider,
            dev.mien.classifiers.svm.SvmCodecs.Provider,
            dev.mien.classifiers.verify.VerifierCodecs.Provider;
}
