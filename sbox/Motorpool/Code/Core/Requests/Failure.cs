namespace Motorpool;

/// <summary>Why a request got no usable answer. Only Motorpool's own errors have a code.</summary>
internal sealed record Failure(string Message, int? Status = null, string? Code = null, TimeSpan RetryAfter = default)
{
    /// <summary>Whether asking again is pointless. A proxy's 404 says nothing about the request.</summary>
    public bool IsFinal => Status is 400 or 403 or 404 or 409 or 413 && Code is not (null or "READ_ONLY_KEY");

    public static Failure From(Response response)
    {
        var wait = TimeSpan.FromSeconds(int.TryParse(response.RetryAfter, out var seconds) ? seconds : 0);
        if (Wire.ReadOrNull<ErrorBody>(response.Body) is not { } error)
            return new("The answer is not Motorpool's.", response.Status, null, wait);

        var fields = (error.Data?.Fields ?? []).Where(field => field.Value != error.Message).Take(3);
        var message = error.Message + string.Concat(fields.Select(field => $" {field.Key}: {field.Value}"));
        return new(message, response.Status, error.Code, wait);
    }

    public override string ToString() => Status is null ? Message : $"{Message} (HTTP {Status})";

    sealed record ErrorBody(string Code, string Message, ErrorData? Data = null);

    sealed record ErrorData(Dictionary<string, string>? Fields = null);
}
