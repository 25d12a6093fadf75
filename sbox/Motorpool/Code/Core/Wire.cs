namespace Motorpool;

/// <summary>JSON as Motorpool and the library's files have it.</summary>
internal static class Wire
{
    // Strict, so that a damaged file or a stranger's answer fails here and not as a null later.
    static readonly JsonSerializerOptions Options = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.CamelCase,
        RespectNullableAnnotations = true,
        RespectRequiredConstructorParameters = true,
        Converters = { new JsonStringEnumConverter() },
    };

    public static string Write<T>(T value) => JsonSerializer.Serialize(value, Options);

    public static T Read<T>(string json) =>
        JsonSerializer.Deserialize<T>(json, Options) ?? throw new JsonException("The value is null.");

    public static T? ReadOrNull<T>(string json) where T : class
    {
        try
        {
            return Read<T>(json);
        }
        catch (Exception error) when (error is JsonException or NotSupportedException)
        {
            return null;
        }
    }

    /// <summary>Text that Motorpool will store: without NULs, and no longer than this.</summary>
    public static string Fit(string text, int length) => string.Concat(text.Where(c => c != '\0').Take(length));
}
