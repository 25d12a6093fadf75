namespace Motorpool;

/// <summary>A call to a route under /api/v1/host/.</summary>
internal sealed record Request(string Method, string Route, string? Json = null);

internal sealed record Response(int Status, string Body, string? RetryAfter);
