package dev.mien.spark;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The Spark session shared by all tests, in local mode on loopback. The POM selects its serializer. */
final class LocalSpark {
    static final SparkSession SESSION = SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", 2)
            .getOrCreate();

    private LocalSpark() {}

    static Dataset<Row> readFiles(Path directory) {
        return SESSION.read()
                .format("binaryFile")
                .option("recursiveFileLookup", true)
                .load(directory.toString());
    }

    /** Creates a DataFrame with a DDL schema such as "path string, content binary". */
    static Dataset<Row> createDataFrame(String schemaDdl, List<Row> rows) {
        return SESSION.createDataFrame(rows, StructType.fromDDL(schemaDdl));
    }
}
