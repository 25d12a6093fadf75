using System.Diagnostics;

namespace Motorpool;

/// <summary>
/// Makes one request at a time. Writing, sending and reading happen in the background, where the engine's blocking
/// DNS look-up costs no frame. The result is collected by <see cref="Tick"/>, so no callback outlives the scene.
/// </summary>
internal sealed class Client(IPlatform platform, TimeSpan timeout)
{
    readonly Stopwatch _sinceStart = new();
    Action? _collect;

    public bool IsBusy => _collect is not null;

    /// <summary>Since the latest request was started.</summary>
    public TimeSpan Elapsed => _sinceStart.Elapsed;

    public void Tick() => _collect?.Invoke();

    public void Start<T>(Func<Request> write, Func<string, T> read, Action<T> answered, Action<Failure> failed)
    {
        var settings = platform.Settings;
        if (settings.Problem is { } problem)
        {
            failed(new(problem));
            return;
        }

        var cancellation = new CancellationTokenSource(timeout);
        var token = cancellation.Token;
        var call = platform.InBackground(() => Call(settings, write, read, token));
        _sinceStart.Restart();
        _collect = () =>
        {
            // The deadline cannot rest on the token alone, which the DNS look-up ignores.
            if (!call.IsCompleted && Elapsed < timeout) return;
            _collect = null;
            cancellation.Cancel();
            cancellation.Dispose();

            var (value, failure) = call.IsCompletedSuccessfully ? call.Result : (default, TimedOut);
            if (failure is null) answered(value!);
            else failed(failure);
        };
    }

    Failure TimedOut => new($"There was no answer within {timeout.TotalSeconds} s.");

    async Task<(T?, Failure?)> Call<T>(
        Settings settings,
        Func<Request> write,
        Func<string, T> read,
        CancellationToken token)
    {
        try
        {
            var request = write();
            var url = $"{settings.Url.TrimEnd('/')}/api/v1/host/{request.Route}";
            var response = await platform.Send(request.Method, url, settings.Key, request.Json, token);
            if (response.Status is < 200 or >= 300) return (default, Failure.From(response));
            return (read(response.Body), null);
        }
        catch (OperationCanceledException)
        {
            return (default, TimedOut);
        }
        catch (JsonException error)
        {
            return (default, new($"The JSON is not as expected. {error.Message}"));
        }
        catch (Exception error)
        {
            return (default, new(error.GetBaseException().Message));
        }
    }
}
