// The probes of a Java solution. The trace's bits are described in ../trace.py, and the variants in ../sites.py.
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.util.Arrays;

public final class Jp {
    static final int TRACED = -1, VARIANTS = 8;
    static final int OPAQUE = 8, HELD = 9, FAILED = 10, EQUAL = 12, JUST_BELOW = 14, JUST_ABOVE = 15;
    static final int HELD_TIMES = 16, FAILED_TIMES = 24, SIZE = 32;
    static final int[] ORDERS_OF_RELATION = {1, 3, 4, 6, 2, 5};
    static final int[] PASSES = {1, 2, 5, 20, 100, -1, -3, -12};
    static final long BILLION = 1_000_000_000;
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static final class Record {
        long bits, left, right, held, failed;
        int size;
    }

    /** Unwinds a run that has called exit, or has used up its time. */
    static final class Ending extends Error {
        Ending() { super(null, null, false, false); }
    }

    static Record[] records;
    static int liveSite, variant, moment;
    static boolean tracing, executed, stopped;
    static Integer exitCode;
    static long steps, chances, nanoseconds;

    static void begin(int sites, int mutant, int onlyMoment, int milliseconds) {
        tracing = mutant == TRACED;
        liveSite = mutant >= 0 ? mutant / VARIANTS : -1;
        variant = mutant % VARIANTS;
        moment = onlyMoment;
        records = new Record[tracing ? sites : 0];
        Arrays.setAll(records, site -> new Record());
        executed = stopped = false;
        exitCode = null;
        steps = chances = 0;
        nanoseconds = milliseconds * 1_000_000L;
    }

    public static void exit(int code) {
        exitCode = code;
        throw new Ending();
    }

    // Each run has threads of its own, so a thread's processor time is the run's.
    static void step() {
        if (++steps % 4096 == 0 && THREADS.getCurrentThreadCpuTime() > nanoseconds) stopped = true;
        if (stopped) throw new Ending();
    }

    // Asked wherever the mutant would differ from the solution. With a moment, it does so only at that one chance.
    static boolean errs() { return moment == 0 || ++chances == moment; }

    static boolean either(boolean right, boolean wrong) { return wrong != right && errs() ? wrong : right; }

    public static boolean compare(int site, int relation, long a, long b) {
        return ordered(site, relation, Math.abs((double) (a - b)), a, b, Long.compare(a, b));
    }

    public static boolean compare(int site, int relation, double a, double b) {
        if (a != a || b != b) return relation == 5;
        return ordered(site, relation, Math.abs(a - b), (long) a, (long) b, a < b ? -1 : a > b ? 1 : 0);
    }

    public static boolean compare(int site, int relation, boolean a, boolean b) { return identical(site, relation, a == b); }

    public static boolean compare(int site, int relation, Object a, Object b) {
        return relation >= 4 ? identical(site, relation, a == b) : unboxed(site, relation, a, b);
    }

    // Without these four, a boxed number beside a plain one would fit two of the methods above equally well.
    public static boolean compare(int site, int relation, Object a, long b) { return unboxed(site, relation, a, b); }

    public static boolean compare(int site, int relation, long a, Object b) { return unboxed(site, relation, a, b); }

    public static boolean compare(int site, int relation, Object a, double b) { return unboxed(site, relation, a, b); }

    public static boolean compare(int site, int relation, double a, Object b) { return unboxed(site, relation, a, b); }

    static boolean unboxed(int site, int relation, Object a, Object b) {
        Number left = number(a), right = number(b);
        boolean isReal = left instanceof Double || left instanceof Float || right instanceof Double || right instanceof Float;
        if (isReal) return compare(site, relation, left.doubleValue(), right.doubleValue());
        return compare(site, relation, left.longValue(), right.longValue());
    }

    static Number number(Object boxed) { return boxed instanceof Character ? Integer.valueOf((Character) boxed) : (Number) boxed; }

    static boolean identical(int site, int relation, boolean isSame) {
        step();
        return noted(site, isSame == (relation == 4), 1 << OPAQUE);
    }

    static boolean ordered(int site, int relation, double gap, long left, long right, int order) {
        step();
        boolean outcome = holds(relation, order);
        if (site == liveSite) return either(outcome, holds(variant, order));
        if (!tracing) return outcome;
        Record record = records[site];
        for (int other = 0; other < 6; other++) if (holds(other, order) != outcome) record.bits |= 1L << other;
        record.bits |= 1L << (EQUAL + order);
        if (gap == 1) record.bits |= 1L << (order < 0 ? JUST_BELOW : JUST_ABOVE);
        record.size = Math.max(record.size, 31 - halfLength(gap));
        record.left = left;
        record.right = right;
        return noted(site, outcome, 0);
    }

    public static boolean condition(int site, boolean outcome) {
        step();
        return site == liveSite ? either(outcome, variant == 1) : noted(site, outcome, outcome ? 1 : 2);
    }

    public static boolean statement(int site) {
        step();
        if (site == liveSite) return either(true, variant == 1 && !executed && (executed = true));
        return !tracing || noted(site, true, records[site].held > 0 ? 3 : 1);
    }

    public static boolean chosen(int site, int asked) {
        if (tracing) records[site].bits |= 255;
        return site == liveSite && variant == asked && errs();
    }

    public static int value(int site, int value) { return (int) value(site, (long) value); }

    public static long value(int site, long value) {
        if (!tracing && site != liveSite) return value;
        long capped = Math.max(-BILLION, Math.min(BILLION, value));
        long[] changed = {value + 1, value - 1, (int) value, (long) (double) value, value, value / 1024, 0, capped};
        if (!tracing) return changed[variant] != value && errs() ? changed[variant] : value;
        for (int other = 0; other < VARIANTS; other++) if (changed[other] != value) records[site].bits |= 1L << other;
        noteValue(records[site], value);
        return value;
    }

    public static float value(int site, float value) { return (float) value(site, (double) value); }

    public static double value(int site, double value) {
        if (!tracing && site != liveSite) return value;
        double capped = Math.max(-BILLION, Math.min(BILLION, value));
        double[] changed = {value + 1, value - 1, value, value, (float) value, value / 1024, 0, capped};
        if (!tracing) return changed[variant] != value && errs() ? changed[variant] : value;
        for (int other = 0; other < VARIANTS; other++) if (changed[other] != value) records[site].bits |= 1L << other;
        noteValue(records[site], value);
        return value;
    }

    public static <T> T value(int site, T value) {
        if (tracing) records[site].bits |= 1L << OPAQUE;
        return value;
    }

    /** One entry into a loop. A mutant makes only its first passes, or only its last. */
    public static final class Loop {
        final int site, kept;
        long passes;
        public long total;

        public Loop(int site) {
            this.site = site;
            kept = site == liveSite && errs() ? PASSES[variant] : 0;
        }

        public boolean counts() { return kept < 0; }

        public void count() {
            step();
            total++;
        }

        public boolean stops() {
            step();
            passes++;
            if (tracing) {
                int changed = 0;
                for (int other = 0; other < VARIANTS; other++) if (passes > Math.abs(PASSES[other])) changed |= 1 << other;
                noted(site, true, changed);
            }
            return kept > 0 && passes > kept;
        }

        public boolean skips() { return kept < 0 && passes <= total + kept; }
    }

    static boolean holds(int relation, int order) { return (ORDERS_OF_RELATION[relation] >> (order + 1) & 1) == 1; }

    static boolean noted(int site, boolean outcome, int changed) {
        if (!tracing) return outcome;
        Record record = records[site];
        record.bits |= changed | 1L << (outcome ? HELD : FAILED);
        if (outcome) record.held++;
        else record.failed++;
        return outcome;
    }

    static void noteValue(Record record, double value) {
        record.bits |= 1L << (EQUAL + (int) Math.signum(value));
        record.size = Math.max(record.size, halfLength(value));
        record.held++;
    }

    static int halfLength(double number) { return Math.max(0, Math.min(31, Math.getExponent(number) / 2)); }

    static int bucket(long times) { return times < 4 ? (int) times : times < 16 ? 4 : times < 256 ? 5 : times < 65536 ? 6 : 7; }

    static void writeTrace(ByteBuffer into) {
        for (Record record : records) {
            long derived = 1L << (HELD_TIMES + bucket(record.held)) | 1L << (FAILED_TIMES + bucket(record.failed));
            into.putLong(record.bits == 0 ? 0 : record.bits | derived | 1L << (SIZE + record.size));
        }
        for (Record record : records) into.putLong(record.left).putLong(record.right);
        for (Record record : records) into.putInt((int) record.held).putInt((int) record.failed);
    }
}
