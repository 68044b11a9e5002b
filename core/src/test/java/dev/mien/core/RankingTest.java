package dev.mien.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class RankingTest {
    private final Ranking ranking =
            Ranking.ofLogits(List.of("Ann", "Bea", "Cy"), new double[] {Math.log(2), Math.log(5), Math.log(3)});

    @Test
    void ordersLabelsByProbability() {
        assertThat(ranking.top(2)).extracting(Ranking.Entry::label).containsExactly("Bea", "Cy");
        assertThat(ranking.probability("Ann")).isCloseTo(0.2, within(1e-12));
        assertThat(ranking.rank("Ann")).isEqualTo(3);
        assertThat(ranking.top(9)).hasSize(3);
    }

    @Test
    void amongRenormalizesOverCandidates() {
        Ranking among = ranking.among(List.of("Cy", "Ann", "Cy"));
        assertThat(among.entries()).hasSize(2);
        assertThat(among.best().probability()).isCloseTo(0.6, within(1e-12));
    }

    @Test
    void ranksCandidatesWhoseProbabilitiesUnderflowed() {
        Ranking extreme = Ranking.ofLogits(List.of("a", "b", "c"), new double[] {0, -2001, -2000});
        assertThat(extreme.among(List.of("b", "c")).best().label()).isEqualTo("c");
    }

    @Test
    void tiesPreserveInputOrder() {
        Ranking tied = Ranking.ofLogits(List.of("b", "a"), new double[] {1, 1});
        assertThat(tied.best().label()).isEqualTo("b");
        assertThat(tied.rank("a")).isEqualTo(2);
    }

    @Test
    void rejectsUnknownLabelAndNanLogits() {
        assertThatThrownBy(() -> ranking.among(List.of("Dan"))).hasMessageContaining("\"Dan\"");
        assertThatThrownBy(() -> Ranking.ofLogits(List.of("a"), new double[] {Double.NaN}))
                .hasMessageContaining("NaN");
    }
}
