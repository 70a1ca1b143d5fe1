package org.dragsweep.report.map;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.dragsweep.model.Numbers;

/**
 * A mark on an axis or a colour bar.
 *
 * @param at from 0 to 1 along it
 * @param label empty for a minor mark
 */
public record Tick(double at, String label) {
    private static final int MOST_LABELS = 7;
    private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

    /** Round numbers, 1, 2 or 5 times a power of ten apart. */
    static List<Tick> linear(double low, double high, DoubleUnaryOperator position) {
        double rough = (high - low) / MOST_LABELS;
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
        double first = Math.ceil(low / step);
        List<Tick> ticks = new ArrayList<>();
        for (int i = 0; i <= MOST_LABELS && (first + i) * step <= high; i++) {
            double value = (first + i) * step;
            ticks.add(new Tick(
                    position.applyAsDouble(value), Numbers.rounded(value, 12).replace('-', '−')));
        }
        return ticks;
    }

    /** Powers of ten, with the digits between them where there is room. */
    static List<Tick> log(double low, double high, DoubleUnaryOperator position) {
        double decades = Math.log10(high) - Math.log10(low);
        if (decades < 0.7) {
            return linear(low, high, position);
        }
        int every = (int) Math.ceil(decades / MOST_LABELS);
        boolean plain = low > 5e-5 && high < 1e5;
        List<Tick> ticks = new ArrayList<>();
        for (int exponent = (int) Math.floor(Math.log10(low)); exponent <= Math.log10(high); exponent++) {
            for (int digit = 1; digit <= (every == 1 ? 9 : 1); digit++) {
                double value = Double.parseDouble(digit + "e" + exponent);
                boolean named = digit == 1 ? exponent % every == 0 : decades < 1.9 && (digit == 2 || digit == 5);
                String label = plain || digit > 1 ? Numbers.rounded(value, 1) : powerOfTen(exponent);
                if (value >= low && value <= high) {
                    ticks.add(new Tick(position.applyAsDouble(value), named ? label : ""));
                }
            }
        }
        return ticks;
    }

    static String powerOfTen(int exponent) {
        if (exponent == 0) {
            return "1";
        }
        StringBuilder text = new StringBuilder("10");
        Integer.toString(exponent).chars().forEach(c -> text.append(c == '-' ? '⁻' : SUPERSCRIPTS.charAt(c - '0')));
        return text.toString();
    }
}
