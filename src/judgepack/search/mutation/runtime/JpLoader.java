// Loads a solution's classes so that they can be put back as they were before their first run.
// Loading them anew costs several times what a run on a tiny input does, and throws away their machine code.
import java.io.*;
import java.lang.reflect.*;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;

public final class JpLoader extends ClassLoader {
    // The main class's initialiser is renamed, so that it can be called again. Both names have the same length.
    static final String INITIALISER = "<clinit>", RENAMED = "jp$start";
    static final int TEXT = 1, LONG = 5, DOUBLE = 6, INTERFACE_OR_ENUM = 0x4200;
    // By its tag, the bytes that a constant of a class file takes: JVM specification, section 4.4.
    static final int[] CONSTANT_SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    static final Map<String, Optional<ClassFile>> FILES = new HashMap<>();

    static final class ClassFile {
        final byte[] code;
        final Map<Integer, String> texts = new HashMap<>();
        // Where the initialiser's name stands, or -1 if it has none that the JVM would call.
        int initialiser = -1;

        ClassFile(byte[] code, boolean isMain) {
            this.code = code;
            ByteBuffer bytes = ByteBuffer.wrap(code);
            readConstants(bytes);
            int access = bytes.getChar();
            if (!isMain || initialiser < 0 || (access & INTERFACE_OR_ENUM) != 0) return;
            // A thread that an initialiser starts waits for it only while it is a real one.
            if (texts.containsValue("java/lang/Thread")) return;
            System.arraycopy(RENAMED.getBytes(StandardCharsets.US_ASCII), 0, code, initialiser, RENAMED.length());
            initialiser = -1;
            skip(bytes, 4);  // Its own name and its superclass.
            skip(bytes, 2 * bytes.getChar());  // Its interfaces.
            for (int fields = bytes.getChar(); fields > 0; fields--) makeAssignable(bytes);
        }

        void readConstants(ByteBuffer bytes) {
            skip(bytes, 8);
            for (int index = 1, count = bytes.getChar(); index < count; index++) {
                int tag = bytes.get(), size = tag == TEXT ? bytes.getChar() : CONSTANT_SIZES[tag];
                if (tag == TEXT) texts.put(index, new String(code, bytes.position(), size, StandardCharsets.ISO_8859_1));
                if (INITIALISER.equals(texts.get(index))) initialiser = bytes.position();
                if (tag == LONG || tag == DOUBLE) index++;
                skip(bytes, size);
            }
        }

        // Only a real initialiser may set a static final field. A constant needs no setting, and stays final.
        void makeAssignable(ByteBuffer bytes) {
            int place = bytes.position(), access = bytes.getChar();
            skip(bytes, 4);  // Its name and its type.
            boolean isConstant = false;
            for (int attributes = bytes.getChar(); attributes > 0; attributes--) {
                isConstant |= "ConstantValue".equals(texts.get((int) bytes.getChar()));
                skip(bytes, bytes.getInt());
            }
            if (Modifier.isStatic(access) && !isConstant) bytes.putChar(place, (char) (access & ~Modifier.FINAL));
        }

        static void skip(ByteBuffer bytes, int count) { bytes.position(bytes.position() + count); }
    }

    private final List<Class<?>> loaded = Collections.synchronizedList(new ArrayList<>());
    // An initialiser that was not renamed runs when its class is first used, and that moment cannot be brought back.
    private volatile boolean hasRealInitialiser;

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> known = findLoadedClass(name);
        if (known != null) return known;
        boolean isShared = name.equals("Jp") || name.startsWith("Jp$");
        ClassFile file = isShared ? null : FILES.computeIfAbsent(name, JpLoader::classFile).orElse(null);
        if (file == null) return super.loadClass(name, resolve);
        Class<?> defined = defineClass(name, file.code, 0, file.code.length);
        hasRealInitialiser |= file.initialiser >= 0;
        loaded.add(defined);
        return defined;
    }

    static Optional<ClassFile> classFile(String name) {
        URL place = JpLoader.class.getResource("/" + name.replace('.', '/') + ".class");
        if (place == null || !place.getProtocol().equals("file")) return Optional.empty();  // The JDK has it.
        try (InputStream file = place.openStream()) {
            return Optional.of(new ClassFile(file.readAllBytes(), name.equals(JpSettings.MAIN)));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** A loader whose classes show nothing of an earlier run: this one if that can be done, or else a new one. */
    JpLoader cleared() throws IllegalAccessException {
        for (int index = 0; index < loaded.size() && !hasRealInitialiser; index++) {
            Field[] fields = loaded.get(index).getDeclaredFields();  // This may load further classes.
            for (Field field : fields) {
                if (hasRealInitialiser || !Modifier.isStatic(field.getModifiers()) || Modifier.isFinal(field.getModifiers())) continue;
                field.setAccessible(true);
                field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0));
            }
        }
        return hasRealInitialiser ? new JpLoader() : this;
    }

    void runMain() throws ReflectiveOperationException {
        Class<?> solution = loadClass(JpSettings.MAIN);
        for (Method method : solution.getDeclaredMethods()) {
            if (method.getName().equals(RENAMED)) call(method);
        }
        call(solution.getMethod("main", String[].class), (Object) new String[0]);
    }

    static void call(Method method, Object... arguments) throws ReflectiveOperationException {
        method.setAccessible(true);
        method.invoke(null, arguments);
    }
}
