// Runs a probed Java solution again and again in one JVM. No run sees the static fields of another.
// The messages are described in ../server.py.
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.*;
import java.util.*;

public final class JpServer {
    static final int ENDED = 0, CRASHED = 1, STOPPED = 2, SAME = -1, PATIENCE_MILLISECONDS = 1000;
    static JpLoader loader = new JpLoader();
    // A run that meets no probe cannot be stopped. It is given up, and the server ends once it has replied.
    static boolean isAbandoned;

    static final class Run extends ThreadGroup {
        volatile boolean crashed;
        volatile long nanoseconds;

        Run() { super("run"); }

        @Override
        public void uncaughtException(Thread thread, Throwable error) { crashed = true; }

        void solve() {
            try {
                loader.runMain();
            } catch (ReflectiveOperationException | LinkageError error) {
                crashed = true;
            }
            nanoseconds = Jp.THREADS.getCurrentThreadCpuTime();
        }

        int finish(int milliseconds) throws InterruptedException {
            long began = System.nanoTime(), threads = Jp.THREADS.getTotalStartedThreadCount();
            Thread[] alive = {new Thread(this, this::solve)};
            alive[0].start();
            do {
                alive[0].join(3L * milliseconds + PATIENCE_MILLISECONDS);
                isAbandoned = alive[0].isAlive();
            } while (!isAbandoned && enumerate(alive) > 0);
            // The processor time of a thread that the solution started is lost when that thread ends.
            if (Jp.THREADS.getTotalStartedThreadCount() > threads + 1) nanoseconds = System.nanoTime() - began;
            if (Jp.stopped || isAbandoned) return STOPPED;
            return (Jp.exitCode == null ? crashed : Jp.exitCode != 0) ? CRASHED : ENDED;
        }
    }

    static final class CappedOutput extends ByteArrayOutputStream {
        int cap;

        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            if (count + length > cap) Jp.exit(1);
            super.write(bytes, start, length);
        }
    }

    static ByteBuffer buffer(byte[] bytes) { return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()); }

    static byte[] take(ByteBuffer from, int size) {
        byte[] bytes = new byte[size];
        from.get(bytes);
        return bytes;
    }

    static byte[] answer(ByteBuffer request) throws Exception {
        int count = request.getInt(), milliseconds = request.getInt();
        long budget = request.getInt() * 1_000_000L;
        CappedOutput printed = new CappedOutput();
        printed.cap = request.getInt();
        request.getInt();  // Steps are always counted.
        byte[] input = null, expected = null;
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        for (int index = 0; index < count && budget >= 0 && !isAbandoned; index++) {
            int mutant = request.getInt(), moment = request.getInt();
            int inputSize = request.getInt(), expectedSize = request.getInt();
            if (inputSize != SAME) {
                input = take(request, inputSize);
                expected = take(request, expectedSize);
                if (JpSettings.INPUT_FILE != null) Files.write(Path.of(JpSettings.INPUT_FILE), input);
            }
            Path named = JpSettings.OUTPUT_FILE == null ? null : Path.of(JpSettings.OUTPUT_FILE);
            if (named != null) Files.deleteIfExists(named);
            printed.reset();
            System.setIn(new ByteArrayInputStream(input));
            System.setOut(new PrintStream(printed, true));
            Jp.begin(JpSettings.SITES, mutant, moment, milliseconds);
            Run run = new Run();
            int status = run.finish(milliseconds);
            if (!isAbandoned) loader = loader.cleared();
            byte[] output = named != null && Files.exists(named) ? Files.readAllBytes(named) : printed.toByteArray();
            boolean isSame = Arrays.equals(output, expected);
            ByteBuffer record = buffer(new byte[20 + (isSame ? 0 : output.length) + (Jp.tracing ? 32 * JpSettings.SITES : 0)]);
            record.putInt(status).putInt((int) (run.nanoseconds / 1000)).putInt(isSame ? SAME : output.length).putLong(Jp.steps);
            if (!isSame) record.put(output);
            if (Jp.tracing) Jp.writeTrace(record);
            reply.write(record.array());
            budget -= Math.max(run.nanoseconds, status == STOPPED ? Jp.nanoseconds : 0);
        }
        return reply.toByteArray();
    }

    public static void main(String[] arguments) throws Exception {
        InputStream requests = System.in;
        OutputStream replies = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        for (int length = 0, digit; (digit = requests.read()) >= 0;) {
            if (digit != '\n') {
                length = length * 10 + digit - '0';
                continue;
            }
            byte[] reply = answer(buffer(requests.readNBytes(length)));
            replies.write((reply.length + "\n").getBytes());
            replies.write(reply);
            replies.flush();
            if (isAbandoned) Runtime.getRuntime().halt(0);
            length = 0;
        }
    }
}
