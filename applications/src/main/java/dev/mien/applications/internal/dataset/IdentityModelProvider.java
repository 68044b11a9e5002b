package dev.mien.applications.internal.dataset;

/** The service through which {@code mien-models} supplies the {@link IdentityModel}. */
public interface IdentityModelProvider {
    /** Loads the model. */
    IdentityModel loadModel();
}
