import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** The least that a Spark job can do, to set beside a sweep of one configuration. */
public final class BareSparkJob {
    private BareSparkJob() {}

    public static void main(String[] arguments) {
        SparkConf conf = new SparkConf()
                .setAppName("bare")
                .setMaster("local[*]")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.ui.enabled", "false");
        try (JavaSparkContext spark = new JavaSparkContext(conf)) {
            System.out.println(spark.parallelize(List.of(1), 1).count());
        }
        System.exit(0);
    }
}
