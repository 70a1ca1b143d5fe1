package org.dragsweep.model;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @Property(seed = "1", tries = 3000)
    void aValueNearATwelveDigitDecimalBecomesIt(
            @ForAll @LongRange(min = 1, max = 999_999_999_999L) long digits,
            @ForAll @IntRange(min = -40, max = 20) int exponent,
            @ForAll @IntRange(min = -20, max = 20) int ulps) {
        double decimal = Double.parseDouble(digits + "e" + exponent);
        assertThat(Numbers.twelveDigits(decimal + ulps * Math.ulp(decimal))).isEqualTo(decimal);
    }

    @Property(seed = "2")
    void exactTextReadsBack(@ForAll long bits) {
        // Adding zero drops the sign of a zero, which dragsweep never stores.
        double value = Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L) + 0.0;
        assertThat(Double.valueOf(Numbers.exact(value))).isEqualTo(Double.valueOf(value));
    }

    @ParameterizedTest
    @CsvSource({"0.35, 0.1, 4", "0.25, 0.1, 3", "0.349999, 0.1, 3", "0.001, 1, 1", "60, 0.016666666666666666, 3600"})
    void halvesOfAStepRoundUp(double duration, double dt, int steps) {
        assertThat(Timing.stepsFor(duration, dt)).isEqualTo(steps);
    }
}
