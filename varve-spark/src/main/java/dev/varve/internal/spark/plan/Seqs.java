package dev.varve.internal.spark.plan;

import java.util.List;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Between Java's lists and Scala's. */
final class Seqs {
    private Seqs() {}

    static <T> Seq<T> of(List<T> items) {
        return CollectionConverters.asScala(items).toList();
    }

    static <T> List<T> list(Seq<T> items) {
        return CollectionConverters.asJava(items);
    }
}
