package dev.varve.internal.sql.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class WarmUpTest {
    @Test
    void theRehearsalRunsToItsEndAndTouchesNoFile() {
        assertThat(WarmUp.rehearse()).isEqualTo(1);
        assertThat(Path.of("/varve-warm-up")).doesNotExist();
    }
}
