namespace Motorpool;

/// <summary>A request's body or query.</summary>
internal sealed class Fields
{
    readonly Dictionary<string, object?> _values = new();

    public Fields Add(string name, object? value)
    {
        _values.Add(name, value);
        return this;
    }

    public Fields Optional(string name, object? value) => value is null ? this : Add(name, value);

    public string ToJson() => Wire.Write(_values);

    public string ToQuery() =>
        string.Join("&", _values.Select(pair => $"{pair.Key}={Uri.EscapeDataString($"{pair.Value}")}"));
}
