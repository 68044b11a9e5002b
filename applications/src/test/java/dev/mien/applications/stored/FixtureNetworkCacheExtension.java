package dev.mien.applications.stored;

import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Sets the default ONNX network cache to the fixture directory for the duration of a test class. */
final class FixtureNetworkCacheExtension implements BeforeAllCallback, AfterAllCallback {
    private static final String PROPERTY = "mien.cache";

    private final String originalValue = System.getProperty(PROPERTY, "");

    @Override
    public void beforeAll(ExtensionContext context) {
        System.setProperty(PROPERTY, ModelFixture.DIRECTORY.toString());
    }

    @Override
    public void afterAll(ExtensionContext context) {
        System.setProperty(PROPERTY, originalValue);
    }
}
