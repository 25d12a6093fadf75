namespace Motorpool;

/// <summary>Why a character could not get out, and when, by <see cref="IGame.GameTime"/>.</summary>
[JsonConverter(typeof(ExitRefusalConverter))]
public sealed class ExitRefusal
{
    ExitRefusal(string? reason, double? at) => (Reason, At) = (reason, at);

    /// <summary>The game knows that no exit was refused.</summary>
    public static ExitRefusal None { get; } = new(null, null);

    internal string? Reason { get; }
    internal double? At { get; }

    public static ExitRefusal NoGround(double? at = null) => new("no-ground", at);

    public static ExitRefusal Blocked(double? at = null) => new("blocked", at);

    public static ExitRefusal PathBlocked(double? at = null) => new("path-blocked", at);
}

/// <summary>On the wire, null is "none", and a field that is left out is "cannot tell".</summary>
internal sealed class ExitRefusalConverter : JsonConverter<ExitRefusal>
{
    public override ExitRefusal Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
        throw new NotSupportedException("Reports are only written.");

    public override void Write(Utf8JsonWriter writer, ExitRefusal refusal, JsonSerializerOptions options)
    {
        if (refusal.Reason is null) writer.WriteNullValue();
        else JsonSerializer.Serialize(writer, new { refusal.Reason, At = Report.Seconds(refusal.At) }, options);
    }
}
