/** The pretrained models. Their training data is for research use. */
module dev.mien.models {
    requires transitive dev.mien.applications;

    exports dev.mien.models;

    provides dev.mien.applications.internal.dataset.IdentityModelProvider with
            dev.mien.models.BundledIdentityModel.Provider;
}
