package dev.varve.internal.sql.function.text;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.variant.Bytes.ONES;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.core.Patterns;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Digests, and encodings of bytes as text. */
public final class Encodings extends Family {
    public Encodings() {
        super("Encodings and hashes");
        define(
                "md5(bytes)",
                "The MD5 digest, in hexadecimal.",
                call -> call.as(BINARY).returns(STRING, arguments -> digests(arguments, row -> "MD5")));
        define(
                "sha1|sha(bytes)",
                "The SHA-1 digest.",
                call -> call.as(BINARY).returns(STRING, arguments -> digests(arguments, row -> "SHA-1")));
        define("sha2(bytes, bits)", "The SHA-2 digest of 224, 256, 384 or 512 bits.", Encodings::sha2);
        define(
                "crc32(bytes)",
                "The CRC-32 checksum.",
                call -> call.as(BINARY).boxed(BIGINT, values -> {
                    CRC32 checksum = new CRC32();
                    checksum.update((byte[]) values[0]);
                    return checksum.getValue();
                }));
        define("hash|xxhash64(value...)", "Spark's 32-bit Murmur3 hash, or its 64-bit xxHash.", RowHash::bind);
        define(
                "base64(bytes)",
                "In Base64.",
                call -> call.as(BINARY)
                        .boxed(STRING, values -> Base64.getMimeEncoder().encode((byte[]) values[0])));
        define(
                "unbase64(str)",
                "The bytes that Base64 text spells.",
                call -> call.as(STRING).boxed(BINARY, values -> fromBase64((String) values[0])));
        define(
                "hex(value)",
                "A number or bytes in hexadecimal.",
                call -> call.type(0).isNumeric()
                        ? call.as(BIGINT)
                                .boxed(
                                        STRING,
                                        values -> Long.toHexString((Long) values[0])
                                                .toUpperCase(Locale.ROOT))
                        : call.as(call.type(0) == BINARY ? BINARY : STRING)
                                .cast(0, BINARY)
                                .returns(STRING, Encodings::hex));
        define(
                "unhex(str)",
                "The bytes that hexadecimal text spells, or NULL.",
                call -> call.as(STRING).boxed(BINARY, values -> {
                    String digits = (String) values[0];
                    return digits.chars().allMatch(HexFormat::isHexDigit)
                            ? HexFormat.of().parseHex("0".repeat(digits.length() % 2) + digits)
                            : null;
                }));
        define(
                "encode(str, charset)",
                "The string's bytes in an encoding.",
                call -> call.as(STRING).boxed(BINARY, Encodings::encode));
        define(
                "decode(value, charset...)",
                "Bytes as text; or, with more arguments, the result paired with a matching value.",
                Encodings::decode);
        define(
                "url_encode(str)",
                "Escaped for a URL's query.",
                call -> call.as(STRING).boxed(STRING, values -> URLEncoder.encode((String) values[0], UTF_8)));
        define(
                "url_decode|try_url_decode(str)",
                "With a URL's escapes undone.",
                call -> Kernels.orNullIfTry(call, call.as(STRING).boxed(STRING, Encodings::urlDecode)));
        define(
                "parse_url|try_parse_url(url, part[, key])",
                "The HOST, PATH, QUERY, REF, PROTOCOL, FILE, AUTHORITY or USERINFO of a URL.",
                Encodings::parseUrl);
    }

    private static Expression sha2(Invocation call) {
        return call.as(BINARY, INT).returns(STRING, arguments -> {
            LongVector bits = arguments.longs(1);
            return digests(arguments, row -> switch ((int) bits.get(row)) {
                case 224 -> "SHA-224";
                case 0, 256 -> "SHA-256";
                case 384 -> "SHA-384";
                case 512 -> "SHA-512";
                default -> null;
            });
        });
    }

    /** The first argument's digests in hexadecimal, and NULL for the rows that have no algorithm. */
    private static Vector digests(Arguments arguments, IntFunction<@Nullable String> algorithms) {
        BytesVector inputs = arguments.bytes(0);
        Map<String, MessageDigest> digests = new HashMap<>();
        ByteBuilder text = new ByteBuilder();
        return Kernels.eachRow(arguments, new BytesBuilder(inputs.size()), (row, out) -> {
            String algorithm = algorithms.apply(row);
            if (algorithm == null) {
                out.appendNull();
                return;
            }
            MessageDigest digest = digests.computeIfAbsent(algorithm, Encodings::digest);
            digest.update(inputs.data(), inputs.start(row), inputs.length(row));
            byte[] hash = digest.digest();
            spell(hash, 0, hash.length, 'a', text);
            out.append(text.array(), 0, text.length());
        });
    }

    private static Vector hex(Arguments arguments) {
        BytesVector inputs = arguments.bytes(0);
        ByteBuilder text = new ByteBuilder();
        return Kernels.eachRow(arguments, new BytesBuilder(inputs.size()), (row, out) -> {
            spell(inputs.data(), inputs.start(row), inputs.end(row), 'A', text);
            out.append(text.array(), 0, text.length());
        });
    }

    /** Sets the text to two hexadecimal digits for each byte, working out eight digits at a time. */
    private static void spell(byte[] bytes, int start, int end, char ten, ByteBuilder text) {
        text.clear();
        for (int at = start; at < end; at += Integer.BYTES) {
            int count = Math.min(Integer.BYTES, end - at);
            long word = Bytes.firstWord(bytes, at, count);
            word = (word | word << 16) & 0x0000FFFF0000FFFFL;
            word = (word | word << 8) & 0x00FF00FF00FF00FFL;
            long digits = (word >> 4 | word << 8) & 0xF * ONES;
            long letters = (digits + 6 * ONES) >> 4 & ONES;
            text.appendLowBytes(digits + '0' * ONES + letters * (ten - '0' - 10), 2 * count);
        }
    }

    private static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] fromBase64(String text) {
        try {
            return Base64.getMimeDecoder().decode(text);
        } catch (IllegalArgumentException invalid) {
            throw new VarveException("CONVERSION_INVALID_INPUT", "'" + ValueText.excerpt(text) + "' is not Base64.");
        }
    }

    private static byte[] encode(Object[] values) {
        try {
            ByteBuffer bytes = charset(values[1]).newEncoder().encode(CharBuffer.wrap((String) values[0]));
            byte[] encoded = new byte[bytes.remaining()];
            bytes.get(encoded);
            return encoded;
        } catch (CharacterCodingException _) {
            throw new VarveException(
                    "MALFORMED_CHARACTER_CODING",
                    "'" + ValueText.excerpt((String) values[0]) + "' has characters that " + values[1]
                            + " lacks. Try 'UTF-8'.");
        }
    }

    private static String decodeText(Object[] values) {
        try {
            return charset(values[1])
                    .newDecoder()
                    .decode(ByteBuffer.wrap((byte[]) values[0]))
                    .toString();
        } catch (CharacterCodingException _) {
            throw new VarveException(
                    "MALFORMED_CHARACTER_CODING",
                    "The bytes are not " + values[1] + ". Name the encoding that they are in.");
        }
    }

    private static Charset charset(Object name) {
        try {
            Charset charset = Charset.forName((String) name);
            if (charset.canEncode()) {
                return charset;
            }
        } catch (IllegalArgumentException unknown) {
            // Reported below, as one that only decodes is.
        }
        throw new VarveException("INVALID_PARAMETER_VALUE.CHARSET", "'" + name + "' is not an encoding. Try 'UTF-8'.");
    }

    private static Expression decode(Invocation call) {
        if (call.count() == 2) {
            return call.as(BINARY, STRING).boxed(STRING, Encodings::decodeText);
        }
        List<Expression> branches = new ArrayList<>(call.arguments().subList(1, call.count()));
        for (int i = 0; i + 1 < branches.size(); i += 2) {
            branches.set(i, call.call("<=>", call.argument(0), branches.get(i)));
        }
        return call.environment().call("case", branches);
    }

    private static String urlDecode(Object[] values) {
        try {
            return URLDecoder.decode((String) values[0], UTF_8);
        } catch (IllegalArgumentException invalid) {
            throw new VarveException(
                    "CANNOT_DECODE_URL",
                    "'" + ValueText.excerpt((String) values[0])
                            + "' has a broken escape. try_url_decode gives NULL instead.");
        }
    }

    private static Expression parseUrl(Invocation call) {
        List<DataType> types = Expression.types(call.as(STRING).arguments());
        return Kernels.orNullIfTry(call, call.returns(STRING, arguments -> {
            Map<Object, Pattern> keys = new HashMap<>();
            return Kernels.boxed(types, STRING, values -> urlPart(values, keys)).apply(arguments);
        }));
    }

    private static @Nullable String urlPart(Object[] values, Map<Object, Pattern> keys) {
        URI url;
        try {
            url = new URI((String) values[0]);
        } catch (URISyntaxException invalid) {
            throw new VarveException(
                    "INVALID_URL",
                    "'" + ValueText.excerpt((String) values[0]) + "' is not a URL. try_parse_url gives NULL instead.");
        }
        String query = url.getRawQuery();
        if (values.length > 2) {
            Matcher pair = keys.computeIfAbsent(values[2], key -> Patterns.compile("(&|^)" + key + "=([^&]*)"))
                    .matcher(query == null ? "" : query);
            return values[1].equals("QUERY") && pair.find() ? pair.group(2) : null;
        }
        return switch ((String) values[1]) {
            case "HOST" -> url.getHost();
            case "PATH" -> url.getRawPath();
            case "QUERY" -> query;
            case "REF" -> url.getRawFragment();
            case "PROTOCOL" -> url.getScheme();
            case "FILE" -> query == null ? url.getRawPath() : url.getRawPath() + "?" + query;
            case "AUTHORITY" -> url.getRawAuthority();
            case "USERINFO" -> url.getRawUserInfo();
            default -> null;
        };
    }
}
