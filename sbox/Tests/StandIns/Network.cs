namespace Sandbox;

public static class Networking
{
    public static bool IsHost { get; internal set; } = true;
}

/// <summary>As with -allowlocalhttp.</summary>
public static class Http
{
    static readonly HttpClient Client =
        new(new SocketsHttpHandler { UseProxy = false }) { Timeout = TimeSpan.FromMinutes(120) };

    public static async Task<HttpResponseMessage> RequestAsync(
        string requestUri,
        string method = "GET",
        HttpContent content = null,
        Dictionary<string, string> headers = null,
        CancellationToken cancellationToken = default)
    {
        using var request =
            new HttpRequestMessage(new HttpMethod(method), new Uri(requestUri, UriKind.Absolute)) { Content = content };
        foreach (var (name, value) in headers ?? []) request.Headers.TryAddWithoutValidation(name, value);
        return await Client.SendAsync(request, cancellationToken);
    }
}

public static class GameTask
{
    public static Task<T> RunInThreadAsync<T>(Func<T> func) => Task.Run(func);

    public static Task<T> RunInThreadAsync<T>(Func<Task<T>> task) => Task.Run(task);
}
