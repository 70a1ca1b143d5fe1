package org.dragsweep.sweep.cases;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dragsweep.model.Parameter;

/** The units that a header may name, with their exact sizes in the parameter's own unit. */
final class Units {
    private static final String LENGTHS =
            "m meter metre meters metres=1, cm=0.01, mm=0.001, μm um=1e-6, km=1000, in inch inches=0.0254, ft feet=0.3048";

    private static final Map<String, String> BY_OWN_UNIT = Map.ofEntries(
            Map.entry("", "- 1=1, %=0.01"),
            Map.entry(
                    "kg",
                    "kg kilograms=1, g gram grams=0.001, mg=1e-6, t tonnes=1000, lb lbs=0.45359237, oz=0.028349523125"),
            Map.entry("m", LENGTHS),
            Map.entry("m²", "m2=1, cm2=1e-4, mm2=1e-6, in2=0.00064516, ft2=0.09290304"),
            Map.entry("s", "s sec seconds=1, ms=0.001, μs us=1e-6"),
            Map.entry("1/s", "1/s /s s-1 hz=1"),
            Map.entry(
                    "m/s",
                    "m/s=1, cm/s=0.01, km/s=1000, km/h kph kmh=0.27777777777777777777777777778, mph=0.44704, ft/s=0.3048"),
            Map.entry("m/s²", "m/s2=1, cm/s2=0.01, ft/s2=0.3048"),
            Map.entry("kg/m³", "kg/m3 g/l=1, g/cm3 g/ml kg/l=1000"),
            Map.entry("kg/m", "kg/m=1, g/m=0.001"),
            Map.entry("N", "n newtons=1, kn=1000, lbf=4.4482216152605"),
            Map.entry("degrees", "degrees deg °=1, rad radians=57.295779513082320876798154814"));

    private Units() {}

    /** How many of the parameter's own unit a unit is. With no unit, the values are in its own. */
    static Optional<BigDecimal> size(Parameter parameter, String unit) {
        String plain = unit.toLowerCase(Locale.ROOT).replace('−', '-').replaceAll("[\\s^]", "");
        if (plain.isEmpty()) {
            return Optional.of(BigDecimal.ONE);
        }
        return entries(parameter)
                .filter(entry -> List.of(entry[0].split(" ", -1)).contains(plain))
                .map(entry -> new BigDecimal(entry[1]))
                .findFirst();
    }

    static String known(Parameter parameter) {
        return parameter.unit().isEmpty()
                ? "no unit, or %"
                : entries(parameter).map(entry -> entry[0].split(" ", -1)[0]).collect(Collectors.joining(", "));
    }

    private static Stream<String[]> entries(Parameter parameter) {
        return Arrays.stream(Objects.requireNonNull(BY_OWN_UNIT.get(parameter.unit()))
                        .split(", ", -1))
                .map(entry -> entry.split("=", -1));
    }
}
