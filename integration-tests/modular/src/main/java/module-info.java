/** An application that uses Mien from the module path. */
module com.example.modular {
    requires dev.mien.models;
}
