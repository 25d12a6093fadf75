using System.Net.Http;
using System.Text;
using Sandbox;
using Sandbox.Diagnostics;

namespace Motorpool;

internal sealed class EnginePlatform(IFolder folder) : IPlatform
{
    public static readonly Logger Logger = new("Motorpool");

    public Settings Settings => new(ConsoleCommands.Url?.Trim() ?? "", ConsoleCommands.Key?.Trim() ?? "");

    public IFolder Folder => folder;

    public async Task<Response> Send(
        string method,
        string url,
        string key,
        string? json,
        CancellationToken cancellation)
    {
        var headers = new Dictionary<string, string> { ["Authorization"] = $"Bearer {key}" };
        using var content = json is null ? null : new StringContent(json, Encoding.UTF8, "application/json");
        // RequestJsonAsync would throw away an error's body, which has the reason.
        using var response = await Http.RequestAsync(url, method, content, headers, cancellation);
        var retryAfter = response.Headers.TryGetValues("Retry-After", out var values) ? values.First() : null;
        return new((int)response.StatusCode, await response.Content.ReadAsStringAsync(cancellation), retryAfter);
    }

    public Task<T> InBackground<T>(Func<Task<T>> work) => GameTask.RunInThreadAsync(work);

    public void Info(string message) => Logger.Info($"{message}");

    public void Warn(string message) => Logger.Warning($"{message}");
}
