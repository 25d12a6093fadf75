using System.Diagnostics;

namespace Motorpool;

/// <summary>When a kind of request is next due. Each failure in a row doubles the wait.</summary>
internal sealed class Schedule(IPlatform platform, string activity)
{
    const double FirstWaitSeconds = 0.5;
    const double LongestWaitSeconds = 15;
    const double LongestRetryAfterSeconds = 300;

    readonly Trouble _trouble = new(platform, activity);
    readonly Stopwatch _waited = Stopwatch.StartNew();
    TimeSpan _wait;
    Settings _failedWith;

    public int Failures { get; private set; }

    public bool IsDue => _waited.Elapsed >= _wait || (Failures > 0 && platform.Settings != _failedWith);

    public void Succeeded(TimeSpan nextIn)
    {
        Failures = 0;
        _trouble.Clear();
        Wait(nextIn);
    }

    public void Failed(Failure failure)
    {
        var backOff = Math.Min(FirstWaitSeconds * Math.Pow(2, Failures++), LongestWaitSeconds);
        // Servers that lost Motorpool together should not all return in the same moment.
        var spread = backOff * (0.75 + Random.Shared.NextDouble() / 4);
        var asked = Math.Min(failure.RetryAfter.TotalSeconds, LongestRetryAfterSeconds);
        _failedWith = platform.Settings;
        _trouble.Note(failure.ToString());
        Wait(TimeSpan.FromSeconds(Math.Max(spread, asked)));
    }

    public override string ToString() =>
        Failures == 0
            ? $"{_trouble}"
            : $"{_trouble} Next try in {Math.Max(0, (_wait - _waited.Elapsed).TotalSeconds):0} s.";

    void Wait(TimeSpan wait)
    {
        _wait = wait;
        _waited.Restart();
    }
}
